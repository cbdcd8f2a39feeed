import { WebglAddon } from '@xterm/addon-webgl';
import type { Terminal } from '@xterm/xterm';
import { useTerminalSettings } from './settings';

/** Chromium keeps about 16 contexts, and takes the oldest away from a page that asks for more. */
const MAX_CONTEXTS = 12;

let contexts = 0;
let accelerated: boolean | undefined;

function free(context: WebGL2RenderingContext | null): void {
  context?.getExtension('WEBGL_lose_context')?.loseContext();
}

/** WebGL drawn in software is slower than the DOM. */
function hasGraphicsCard(): boolean {
  const context = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  const info = context?.getExtension('WEBGL_debug_renderer_info');
  const name = info ? String(context?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : '';
  free(context);
  return context !== null && !/swiftshader|llvmpipe/i.test(name);
}

function wanted(): boolean {
  const { renderer } = useTerminalSettings.getState();
  if (renderer !== 'auto') return renderer === 'webgl';
  accelerated ??= hasGraphicsCard();
  return accelerated;
}

/** Draws a terminal with WebGL if it can, and with the DOM from the moment its context is lost. Gives the undoing. */
export function drawWithWebgl(terminal: Terminal, onFallBack: () => void): () => void {
  if (contexts >= MAX_CONTEXTS || !wanted()) return () => undefined;
  const addon = new WebglAddon();
  try {
    terminal.loadAddon(addon);
  } catch {
    // The driver refused a context, and the DOM goes on drawing.
    return () => undefined;
  }
  contexts++;
  const canvas = terminal.element?.querySelector<HTMLCanvasElement>('.xterm-screen > canvas:not([class])');
  const released = new AbortController();
  const release = (): void => {
    if (released.signal.aborted) return;
    released.abort();
    contexts--;
    addon.dispose();
    // The addon leaves its context to the garbage collector, and until then it counts against the limit.
    free(canvas?.getContext('webgl2') ?? null);
  };
  const fallBack = (): void => {
    release();
    onFallBack();
  };
  // The addon's own event comes three seconds late.
  canvas?.addEventListener('webglcontextlost', fallBack, { signal: released.signal });
  // A glyph that was drawn before its font came would stay in the atlas.
  document.fonts.addEventListener('loadingdone', () => addon.clearTextureAtlas(), { signal: released.signal });
  return release;
}
