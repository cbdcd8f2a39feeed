import type { AgentView } from '../../shared/api/agents';
import { useQuery } from '../hub';

export function useAgent(name: string): AgentView | undefined {
  return useQuery('agent.list', {}).data?.find((agent) => agent.name === name);
}
