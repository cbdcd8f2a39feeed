import type { ReactNode } from 'react';

/** A path or a command. A line ends at a space or after a slash, and inside a name or a flag only if that fits no line. */
export function CodeText({ text }: { text: string }): ReactNode {
  return (
    <span className="font-mono text-xs wrap-anywhere">
      {text.split(/(\s+)|(?<=\/)/).map((part, index) =>
        part?.trim() ? (
          <span key={index} className="inline-block">
            {part}
          </span>
        ) : (
          part
        ),
      )}
    </span>
  );
}
