import { Fragment, type ReactNode } from 'react';

/** A longer name or flag may break anywhere, or it would set the width of its column. */
const MOST_UNBROKEN_CHARS = 32;

/** A path or a command, whose lines end at a space or after a slash. */
export function CodeText({ text }: { text: string }): ReactNode {
  const parts = text.length > MOST_UNBROKEN_CHARS ? text.split(/(?<=[/ ])/) : [text];
  return (
    <span className="font-mono text-xs wrap-anywhere">
      {parts.map((part, index) => (
        <Fragment key={index}>
          <span className={part.length > MOST_UNBROKEN_CHARS ? undefined : 'whitespace-nowrap'}>{part}</span>
          <wbr />
        </Fragment>
      ))}
    </span>
  );
}
