import type { Message } from '../../../shared/api/bus';
import { HUB } from '../../../shared/names';
import type { Bus } from '../../bus';

export const CARRY_ON =
  'Your last turn was cut short. Carry on with it; `inbox` lists the mail that you have not finished.';

/** A write: tells an agent to take up the turn that was cut short. */
export function sendCarryOn(bus: Bus, agent: string): void {
  bus.send({ type: 'notice', from: HUB, to: [agent], text: CARRY_ON, body: { carryOn: true } });
}

export const isCarryOn = (message: Message | undefined): boolean => message?.body?.carryOn === true;
