/** The IPC channels between the preload and the main process. */
export const CHANNEL = { connect: 'bullpen:connect', frame: 'bullpen:frame', raise: 'bullpen:raise' };
