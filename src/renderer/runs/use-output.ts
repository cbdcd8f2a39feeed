import { useEffect, useState } from 'react';
import { isOpen } from '../../shared/api/runs';
import { call, type HubError, useConnection } from '../hub';

const MAX_SHOWN_CHARS = 100_000;
/** A program that floods its log is drawn at this pace. */
const PACE_MS = 100;

interface Output {
  text: string;
  cut: boolean;
  error?: HubError;
}

function joined(before: Output, more: Output): Output {
  const text = before.text + more.text;
  if (text.length <= MAX_SHOWN_CHARS) return { text, cut: before.cut || more.cut };
  return { text: text.slice(-MAX_SHOWN_CHARS).replace(/^.*\n(?=.)/, ''), cut: true };
}

/** The end of a run's output, kept live while it runs. It is undefined until the first answer. */
export function useOutput(task: string, run: string): Output | undefined {
  const [output, setOutput] = useState<Output>();
  const connected = useConnection(({ state }) => state === 'open');

  useEffect(() => {
    if (!connected) return;
    let wanted = true;
    let shown: Output = { text: '', cut: false };
    const follow = async (): Promise<void> => {
      for (let after: number | undefined; wanted; ) {
        const piece = await call('runs.logs', { task, run, after, follow: true });
        shown = joined(shown, piece);
        if (wanted) setOutput(shown);
        if (piece.cursor === after && !(piece.run && isOpen(piece.run))) return;
        after = piece.cursor;
        await new Promise((resolve) => setTimeout(resolve, PACE_MS));
      }
    };
    follow().catch((error: HubError) => wanted && setOutput({ ...shown, error }));
    return () => {
      wanted = false;
    };
  }, [task, run, connected]);

  return output;
}
