import type { Message } from '../../../shared/api/bus';
import { inert } from '../../../shared/text';
import { messageIdsIn } from '../../bus/messages';

const MAX_BATCH_BYTES = 32_000;
/** A terminal in line mode drops what is past this. */
const MAX_LINE_BYTES = process.platform === 'linux' ? 4000 : 1000;
const TOO_LONG = '(too long for this terminal: read it with `team inbox`)';

/** A sender's text cannot pass for another message's header, or for the end of the mail. */
const quoted = (text: string): string => inert(text.replaceAll('\r\n', '\n')).replace(/\[(?=(end of )?mail\b)/g, '\\[');

/**
 * A batch as the agent reads it. It begins and ends with fixed words, since a CLI runs a leading `!` or `/`, and
 * some endings keep Enter from submitting.
 */
function envelope(batch: readonly Message[], askForAck: boolean): string {
  const letters = batch.map(({ id, type, from, task, corr, text }) => {
    const about = [`${type} from ${from}`, task && `task ${task}`, corr && `answers ${corr}`].filter(Boolean);
    return `[mail ${id}] ${about.join(', ')}\n${quoted(text)}`;
  });
  const ack = askForAck ? `; acknowledge it with: team ack ${batch.map(({ id }) => id).join(' ')}` : '';
  return `${letters.join('\n\n')}\n[end of mail${ack}]`;
}

/**
 * The oldest mail that fits in one turn, and always at least one message. A program without bracketed paste would
 * submit each line alone, and run one that begins with `!`, so it gets `oneLine`.
 */
export function pack(
  mail: readonly Message[],
  form: { askForAck: boolean; oneLine: boolean },
): { ids: string[]; text: string } {
  const render = (batch: readonly Message[]): string => {
    const text = envelope(batch, form.askForAck);
    return form.oneLine ? text.replace(/\n+/g, ' ⏎ ').replaceAll('\t', ' ') : text;
  };
  let room = form.oneLine ? MAX_LINE_BYTES : MAX_BATCH_BYTES;
  const batch: Message[] = [];
  for (const message of mail) {
    room -= Buffer.byteLength(render([message]));
    if (room < 0 && batch.length > 0) break;
    batch.push(room < 0 && form.oneLine ? { ...message, text: TOO_LONG } : message);
  }
  return { ids: batch.map(({ id }) => id), text: render(batch) };
}

/** The messages whose envelopes stand in a text. An id that is only mentioned proves nothing. */
export function mailIdsIn(text: string): string[] {
  return (text.match(/(?<!\\)\[mail [\w-]{1,32}\]/g) ?? []).flatMap(messageIdsIn);
}
