import { randomBytes } from 'node:crypto';
import type { RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { MAX_REQUEST_BYTES } from '../../shared/limits';
import { messageOf, Refusal, type RefusalCode, toWire } from '../../shared/refusal';
import type { Call, Dispatcher } from '../core/commands';
import type { Caller } from '../core/identity';
import { apiNameOf } from './cli/program';
import { CONTENT_SECURITY_POLICY, checkSource, rateLimit } from './guards';
import type { OpenView } from './view';

export type App = Hono<{ Bindings: HttpBindings }>;
type Request = Context<{ Bindings: HttpBindings }>;

/** What a server stands in front of: a project's hub, or the lobby. */
export interface Site {
  appRoot: string;
  dispatcher: Dispatcher;
  personToken: string;
  identify(token: string | undefined): Caller;
  openView: OpenView;
  /** Routes beside the API, the sign-in and the page. */
  route?(app: App): void;
}

const STATUS: Record<RefusalCode, number> = {
  invalid: 400,
  forbidden: 403,
  untrusted: 403,
  not_found: 404,
  conflict: 409,
  blocked: 409,
  too_large: 413,
  locked: 423,
  // Not 408, which clients repeat by themselves.
  timeout: 424,
  failed: 424,
  rate_limited: 429,
  internal: 500,
  no_hub: 503,
  storage: 507,
};

function tooLarge(): never {
  throw new Refusal(
    'too_large',
    `A request may have up to ${MAX_REQUEST_BYTES} bytes. Put large content in a file, and send its path.`,
  );
}

function refuse(error: unknown): Response {
  const wire = toWire(error);
  return Response.json({ error: wire }, { status: STATUS[wire.code] });
}

const limitStream = bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: tooLarge });

export async function bodyOf(request: Request): Promise<unknown> {
  if (request.env.incoming.headers['transfer-encoding']) await limitStream(request, async () => {});
  const text = await request.req.text();
  try {
    return text === '' ? {} : JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid', `The request's body is not JSON: ${messageOf(error)}`);
  }
}

const hangUps = new WeakMap<Socket, AbortSignal>();

/** A signal is costly to make, so the calls on one connection share it. */
function hangUpOf(socket: Socket): AbortSignal {
  const known = hangUps.get(socket);
  if (known) return known;
  const closed = new AbortController();
  if (socket.destroyed) closed.abort();
  socket.once('close', () => closed.abort());
  hangUps.set(socket, closed.signal);
  return closed.signal;
}

export function callOf(site: Pick<Site, 'identify'>, request: Request): Call {
  const { headers, socket } = request.env.incoming;
  return { caller: site.identify(headers.authorization?.replace(/^bearer /i, '')), signal: hangUpOf(socket) };
}

/** The routes that every site has. `newCode` makes a code that can be traded, once, for the person's token. */
export function createApp(site: Site): { listener: RequestListener; newCode(): string } {
  const app: App = new Hono();
  const codes = new Set<string>();
  const countRequest = rateLimit();

  app.onError(refuse);
  app.notFound((c) =>
    c.json({ error: { code: 'not_found', message: 'There is nothing here. Commands are POST /api/<command>.' } }, 404),
  );

  app.post('/api/:command', async (c) => {
    const call = callOf(site, c);
    const output = await site.dispatcher.dispatch(apiNameOf(c.req.param('command')), await bodyOf(c), call);
    return c.json((output ?? null) as object);
  });
  app.post('/signin', async (c) => {
    const body = (await bodyOf(c)) as { code?: string } | null;
    if (!codes.delete(body?.code ?? ''))
      throw new Refusal('forbidden', 'This link has been used already. `team link` prints a new one.');
    return c.json({ token: site.personToken });
  });
  site.route?.(app);

  app.get(
    '*',
    (c, next) => {
      c.header('Content-Security-Policy', CONTENT_SECURITY_POLICY);
      c.header('X-Content-Type-Options', 'nosniff');
      c.header('Cache-Control', c.req.path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache');
      return next();
    },
    (c, next) => serveStatic({ root: join(site.appRoot, 'out', 'renderer') })(c, next),
  );

  return {
    // As middleware, these checks would cost every call a chain of promises.
    listener: getRequestListener((request, env) => {
      const { headers } = env.incoming;
      try {
        checkSource(headers);
        countRequest();
        if (Number(headers['content-length']) > MAX_REQUEST_BYTES) tooLarge();
      } catch (error) {
        return refuse(error);
      }
      return app.fetch(request, env);
    }),
    newCode() {
      const code = randomBytes(18).toString('base64url');
      codes.add(code);
      return code;
    },
  };
}
