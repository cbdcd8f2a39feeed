import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { isOpen, type Run } from '../../shared/api/runs';
import { ErrorNote } from '../ui';
import { useOutput } from './use-output';

/** Within this distance of the end, the view keeps to the end. */
const NEAR_PX = 24;

export function RunOutput({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation();
  const output = useOutput(run.task, run.id);
  const box = useRef<HTMLPreElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (output && atEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [output]);

  return (
    <>
      <pre
        ref={box}
        role="log"
        aria-label={t('runs.output')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard
        tabIndex={0}
        className="max-h-64 min-h-9 overflow-auto rounded-md border bg-sunken px-2.5 py-2 font-mono text-xs whitespace-pre-wrap wrap-anywhere"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_PX;
        }}
      >
        {output?.cut && <span className="block text-faint">{t('runs.cut', { path: run.log })}</span>}
        {output?.text}
        {output?.text === '' && (
          <span className="font-sans text-faint">{t(isOpen(run) ? 'runs.noOutputYet' : 'runs.noOutput')}</span>
        )}
      </pre>
      <ErrorNote error={output?.error} />
    </>
  );
}
