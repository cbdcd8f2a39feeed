export const landingCommands = {};

export type LandingEvents = Record<never, never>;
