export const lobbyCommands = {};

export type LobbyEvents = Record<never, never>;
