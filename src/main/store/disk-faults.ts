import { codeOf, messageOf, Refusal } from '../../shared/refusal';

/** Whether the database could not be written, through no fault of the write itself. */
export function isDiskFault(error: unknown): boolean {
  return /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(codeOf(error));
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

/** Says what to do where the database or a file could not be written. Any other error stays as it is. */
export function asRefusal(error: unknown): unknown {
  const onFile = /^E(NOSPC|DQUOT|ACCES|ROFS)$/.test(codeOf(error));
  if (!onFile && !isDiskFault(error)) return error;
  return new Refusal(
    'storage',
    `Nothing was saved: ${messageOf(error)}. Free some disk space, check the folder's permissions, and try again.`,
  );
}
