export { AgentAvatar, AgentDot, AgentName, useAgentColor, useAgentNames, useSpokenName } from './agent';
export { AgentMenu } from './agent-menu';
export { Badge, Kbd, type Tone } from './badge';
export { Button, IconButton } from './button';
export { CodeText } from './code-text';
export { Dialog, Sheet } from './dialog';
export { EmptyState } from './empty-state';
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
export { whenInSight } from './in-sight';
export { isComposing, submitOnModEnter } from './keys';
export { Card, Page, Section } from './layout';
export { lazily, loadAhead } from './lazily';
export { Markdown } from './markdown';
export { ContextMenu, Menu, MenuItem, MenuSeparator } from './menu';
export { ErrorNote, Notice } from './notice';
export { Popover } from './popover';
export { usePreferences, useTheme } from './preferences';
export { Loading, ProgressBar, Spinner } from './progress';
export { saveFile } from './save-file';
export { SearchInput } from './search-input';
export { Select } from './select';
export { Table } from './table';
export { Segmented, Tabs } from './tabs';
export { toast } from './toast';
export { Tooltip } from './tooltip';
