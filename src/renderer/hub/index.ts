export { call, HubError, terminalChannel, useConnection } from './connection';
export { useCommand } from './use-command';
export { useEvents } from './use-events';
export { useQuery } from './use-query';
