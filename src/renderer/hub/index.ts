export { call, HubError, terminalChannel, useConnection } from './connection';
export { useCommand } from './use-command';
export { type QueryResult, useQuery } from './use-query';
