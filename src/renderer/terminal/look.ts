import '@fontsource/noto-sans-symbols-2/symbols-400.css';
import type { ITerminalOptions } from '@xterm/xterm';
import { useTheme } from '../ui';
import { useTerminalSettings } from './settings';

/** Lines, blocks and the CLIs' symbols must be found before a wide Chinese font is tried. */
const FONTS = `"JetBrains Mono Variable", Menlo, Consolas, "DejaVu Sans Mono", "Noto Sans Symbols 2", "PingFang SC", "Microsoft YaHei", "Noto Sans Mono CJK SC", monospace`;

const NAMES = ['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'];

/** All as `#rrggbb`, which is all that xterm's decorations and a program's queries take. */
const PALETTES = {
  dark: {
    foreground: '#e8e9ed',
    background: '#131418',
    slider: '#393c46',
    match: '#5c4518',
    normal: ['#24262d', '#f2777e', '#56cc8a', '#e5b567', '#7d9cf5', '#cb8df0', '#52c4d6', '#c9ccd4'],
    bright: ['#7b808d', '#ff9aa0', '#7fe0a8', '#f5cf87', '#a3b9ff', '#deaefa', '#82dbe9', '#ffffff'],
  },
  light: {
    foreground: '#1a1c22',
    background: '#ffffff',
    slider: '#cdd1d9',
    match: '#fbe3b0',
    normal: ['#1a1c22', '#bd2430', '#13733d', '#8f5400', '#2b55c7', '#8a36b8', '#0c6f80', '#c4c8d0'],
    bright: ['#636976', '#d6333f', '#17864a', '#a36400', '#3c68de', '#a049cf', '#0f8094', '#f4f5f7'],
  },
} as const;

type Palette = (typeof PALETTES)[keyof typeof PALETTES];

export function currentPalette(): Palette {
  return PALETTES[useTerminalSettings.getState().followTheme ? useTheme.getState() : 'dark'];
}

/** Calls back when the theme or the person's settings change. Gives the function that stops it. */
export function onLookChange(listener: () => void): () => void {
  const stops = [useTheme.subscribe(listener), useTerminalSettings.subscribe(listener)];
  return () => {
    for (const stop of stops) stop();
  };
}

export function currentLook(): ITerminalOptions {
  const { foreground, background, slider, normal, bright } = currentPalette();
  const ansi = NAMES.flatMap((name, index) => [
    [name.toLowerCase(), normal[index]],
    [`bright${name}`, bright[index]],
  ]);
  return {
    fontFamily: FONTS,
    fontSize: useTerminalSettings.getState().fontSize,
    // A program may have chosen its colours for another background.
    minimumContrastRatio: 4.5,
    theme: {
      ...Object.fromEntries(ansi),
      foreground,
      background,
      cursor: foreground,
      cursorAccent: background,
      selectionBackground: '#5561db66',
      scrollbarSliderBackground: slider,
      overviewRulerBorder: background,
    },
  };
}
