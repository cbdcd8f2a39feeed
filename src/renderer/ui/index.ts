export { AgentAvatar, AgentDot, AgentName, useAgentColor, useAgentNames } from './agent';
export { AgentMenu } from './agent-menu';
export { Badge, Kbd, type Tone } from './badge';
export { Button, IconButton } from './button';
export { Dialog, Sheet } from './dialog';
export { EmptyState, ErrorNote, Loading, Notice, ProgressBar, Spinner } from './feedback';
export { Checkbox, Field, FieldRow, Input, Textarea } from './field';
export { FormDialog } from './form-dialog';
export {
  formatCost,
  formatCount,
  formatDate,
  formatDuration,
  formatPercent,
  formatSpent,
  NO_FIGURE,
  Time,
} from './format';
export { isComposing, submitOnModEnter } from './keys';
export { Card, Page, Section, Table } from './layout';
export { lazily, loadAhead } from './lazily';
export { Markdown } from './markdown';
export { ContextMenu, Menu, MenuItem, MenuSeparator, Popover } from './menu';
export { usePreferences, useTheme } from './preferences';
export { saveFile } from './save-file';
export { Select } from './select';
export { Segmented, Tabs } from './tabs';
export { toast } from './toast';
export { Tooltip } from './tooltip';
