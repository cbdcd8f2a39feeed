import type { Core } from './core';

export const HALTED = 'halted';

/** Whether Stop all is in force. */
export const isHalted = ({ store }: Pick<Core, 'store'>): boolean => store.meta.get<boolean>(HALTED) ?? false;
