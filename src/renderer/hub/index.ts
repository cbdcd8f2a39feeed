export { call, HubError, terminalChannel, useConnection } from './connection';
export { useCommand } from './use-command';
export { useQuery } from './use-query';
