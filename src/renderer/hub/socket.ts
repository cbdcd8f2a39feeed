import type { HubFrame, ViewFrame } from '../../shared/frames';

const TOKEN_KEY = 'bullpen.token';
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

interface SocketHandlers {
  onFrame(frame: HubFrame): void;
  onLost(why: 'down' | 'signed-out'): void;
}

function post(path: string, body: unknown, token?: string): Promise<Response | undefined> {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  // A hub that is down is an answer here, not a fault.
  return fetch(path, { method: 'POST', headers, body: JSON.stringify(body) }).catch(() => undefined);
}

function codeInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('code');
}

async function tradeCode(): Promise<void> {
  const code = codeInAddress();
  if (!code) return;
  history.replaceState(null, '', location.pathname);
  const response = await post('/signin', { code });
  if (response?.ok) localStorage.setItem(TOKEN_KEY, ((await response.json()) as { token: string }).token);
}

/** A browser's line to the hub. It signs in, and keeps coming back until its token is refused. */
export function openSocket({ onFrame, onLost }: SocketHandlers): (frame: ViewFrame) => void {
  let socket: WebSocket | undefined;
  let retryMs = FIRST_RETRY_MS;

  function dial(): void {
    const token = localStorage.getItem(TOKEN_KEY);
    if (!token) {
      onLost('signed-out');
      return;
    }
    socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/ws`, ['bullpen', token]);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      retryMs = FIRST_RETRY_MS;
      onFrame(JSON.parse(data) as HubFrame);
    };
    socket.onclose = async () => {
      onLost('down');
      // A failed handshake hides its status from the page, so HTTP is asked whether the token was the cause.
      const status = (await post('/api/hub.status', {}, token))?.status;
      if (status === 401 || status === 403) return onLost('signed-out');
      setTimeout(dial, retryMs);
      retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
    };
  }

  // A link pasted into a tab that already shows this page changes only the fragment.
  addEventListener('hashchange', () => codeInAddress() && location.reload());
  void tradeCode().then(dial);
  return (frame) => socket?.send(JSON.stringify(frame));
}
