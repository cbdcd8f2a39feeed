import type { ComponentProps, ReactNode } from 'react';
import { useQuery } from '../hub';
import { Select } from '../ui';

type Props = Omit<ComponentProps<typeof Select<string>>, 'options'> & {
  /** What choosing no agent means here. */
  none: string;
};

export function OwnerSelect({ none, ...rest }: Props): ReactNode {
  const agents = Object.entries(useQuery('config.get', {}).data?.config.agents ?? {});
  const options = agents.map(([name, { role }]) => ({
    value: name,
    label: name === role ? name : `${name} · ${role}`,
  }));
  return <Select options={[{ value: '', label: none }, ...options]} {...rest} />;
}
