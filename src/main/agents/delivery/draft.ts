// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the keys that a terminal sends
const KEY = /\x1b\[200~.*?(?:\x1b\[201~|$)|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\x1b?./gsu;
/** Enter, Ctrl+C and Ctrl+U. */
const CLEARS = ['\r', '\x03', '\x15'];
/** The up arrow, Ctrl+P, Ctrl+R and Ctrl+Y bring back text of unknown length, and Tab completes some. */
const RECALLS = ['\x1b[A', '\x1bOA', '\x10', '\x12', '\x19', '\t'];
const PASTE = '\x1b[200~';

/** How much the person may have typed and not yet submitted, after these keys. In doubt there is a draft. */
export function draftAfter(chars: number, keys: string): number {
  let draft = chars;
  for (const [key] of keys.matchAll(KEY)) {
    if (CLEARS.includes(key)) draft = 0;
    else if (key === '\x7f' || key === '\b') draft = Math.max(0, draft - 1);
    else if (RECALLS.includes(key) || key.startsWith(PASTE)) draft = Number.POSITIVE_INFINITY;
    else if (key >= ' ' || key === '\n' || key === '\x1b\r') draft += 1;
  }
  return draft;
}
