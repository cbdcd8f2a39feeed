import type { Message } from '../../../shared/api/bus';
import { inert } from '../../../shared/text';
import { messageIdsIn } from '../../bus/messages';

const MAX_BATCH_CHARS = 32_000;

/** A sender's text cannot pass for another message's header, or for the end of the mail. */
const quoted = (text: string): string => inert(text.replaceAll('\r\n', '\n')).replace(/\[(?=(end of )?mail\b)/g, '\\[');

/** The oldest mail that fits in one turn. A single message is never cut. */
export function batchOf<Mail extends Message>(mail: readonly Mail[]): Mail[] {
  let chars = 0;
  return mail.filter(({ text }, index) => {
    chars += text.length;
    return index === 0 || chars <= MAX_BATCH_CHARS;
  });
}

/**
 * A batch as the agent reads it. It begins and ends with fixed words, since a CLI runs a leading `!` or `/`, and
 * some endings keep Enter from submitting.
 */
export function envelope(batch: readonly Message[], askForAck: boolean): string {
  const letters = batch.map(({ id, type, from, task, corr, text }) => {
    const about = [`${type} from ${from}`, task && `task ${task}`, corr && `answers ${corr}`].filter(Boolean);
    return `[mail ${id}] ${about.join(', ')}\n${quoted(text)}`;
  });
  const ack = askForAck ? `; acknowledge it with: team ack ${batch.map(({ id }) => id).join(' ')}` : '';
  return `${letters.join('\n\n')}\n[end of mail${ack}]`;
}

/** The messages whose envelopes stand in a text. An id that is only mentioned proves nothing. */
export function mailIdsIn(text: string): string[] {
  return (text.match(/(?<!\\)\[mail [\w-]{1,32}\]/g) ?? []).flatMap(messageIdsIn);
}
