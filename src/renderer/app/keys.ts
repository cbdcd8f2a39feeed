/** How long after `g` the second key of a pair may come. */
const PAIR_MS = 1500;

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'metaKey' | 'ctrlKey' | 'shiftKey' | 'altKey' | 'timeStamp'>;

const PUNCTUATION: Record<string, string> = { Period: '.', Comma: ',', Slash: '/', Enter: 'enter' };

/**
 * `mod` is ⌘ on a Mac and Ctrl+Shift elsewhere, which terminals cannot pass on to a program. Digits and `-` are never
 * chords, since Ctrl+Shift+2, 6 and - are the control characters NUL, RS and US.
 */
function chordOf(press: Press, mac: boolean): string | undefined {
  const { metaKey, ctrlKey, shiftKey, altKey, key, code } = press;
  const held = mac ? metaKey && !ctrlKey && !shiftKey : ctrlKey && shiftKey && !metaKey;
  const name = /^[a-z]$/i.test(key) ? key.toLowerCase() : PUNCTUATION[code];
  return held && !altKey && name ? `mod+${name}` : undefined;
}

/** Gives the function that names each press as an action's `keys` would. While typing, only chords have names. */
export function keyReader(mac: boolean): (press: Press, typing: boolean) => string | undefined {
  let pairUntil = 0;
  return (press, typing) => {
    const second = press.timeStamp < pairUntil;
    pairUntil = 0;
    if (typing || press.metaKey || press.ctrlKey || press.altKey) return chordOf(press, mac);
    if (second) return `g ${press.key}`;
    if (press.key === 'g') pairUntil = press.timeStamp + PAIR_MS;
    return press.key;
  };
}

/** The key caps to draw. */
export function capsOf(keys: string, mac: boolean): string[] {
  return keys.split(/[+ ]/).flatMap((key) => {
    if (key === 'mod') return mac ? ['⌘'] : ['Ctrl', 'Shift'];
    return key.charAt(0).toUpperCase() + key.slice(1);
  });
}
