import { create } from 'zustand';
import { persist } from 'zustand/middleware';

const FONT_SIZE = { least: 8, usual: 12, most: 32 };

interface TerminalSettings {
  fontSize: number;
  /** `auto` draws with WebGL where there is a graphics card for it. */
  renderer: 'auto' | 'webgl' | 'dom';
  /** Off at first: most CLIs choose their colours once, at their start, and for a dark background. */
  followTheme: boolean;
}

export const useTerminalSettings = create<TerminalSettings>()(
  persist((): TerminalSettings => ({ fontSize: FONT_SIZE.usual, renderer: 'auto', followTheme: false }), {
    name: 'bullpen.terminal',
  }),
);

/** A step of 0 goes back to the usual size. */
export function zoomTerminals(step: -1 | 0 | 1): void {
  useTerminalSettings.setState(({ fontSize }) => ({
    fontSize: step === 0 ? FONT_SIZE.usual : Math.max(FONT_SIZE.least, Math.min(fontSize + step, FONT_SIZE.most)),
  }));
}
