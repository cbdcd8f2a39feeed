import type { IncomingHttpHeaders } from 'node:http';
import { MAX_REQUESTS_PER_SECOND } from '../../shared/limits';
import { Refusal } from '../../shared/refusal';

/** Any port will do, since an SSH tunnel may use another. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** For the page, in the desktop app and the browser alike. xterm adds style elements, hence their exception. */
export const CONTENT_SECURITY_POLICY: string = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Keeps out web pages: a foreign Host is DNS rebinding, and a foreign Origin is another site's script. */
export function checkSource({ host = '', origin }: IncomingHttpHeaders): void {
  if (!LOOPBACK.test(host))
    throw new Refusal('forbidden', 'The hub answers only to a loopback Host, such as 127.0.0.1.');
  if (origin !== undefined && origin !== `http://${host}`)
    throw new Refusal('forbidden', 'The hub answers only its own page, not this Origin.');
}

/** Gives the function to call once per request. */
export function rateLimit(now: () => number = Date.now): () => void {
  let second = 0;
  let count = 0;
  return () => {
    const current = Math.floor(now() / 1000);
    count = current === second ? count + 1 : 1;
    second = current;
    if (count > MAX_REQUESTS_PER_SECOND) {
      throw new Refusal(
        'rate_limited',
        `The limit is ${MAX_REQUESTS_PER_SECOND} requests a second. Try again in a second.`,
      );
    }
  };
}
