import type { ReactElement, ReactNode } from 'react';
import { AgentName, useAgentNames } from './agent';
import { Menu, MenuItem } from './menu';

interface AgentMenuProps {
  trigger: ReactElement;
  except?: string;
  onPick(name: string): void;
}

export function AgentMenu({ trigger, except, onPick }: AgentMenuProps): ReactNode {
  return (
    <Menu trigger={trigger} align="start">
      {useAgentNames().map((name) => (
        <MenuItem key={name} disabled={name === except} onSelect={() => onPick(name)}>
          <AgentName name={name} />
        </MenuItem>
      ))}
    </Menu>
  );
}
