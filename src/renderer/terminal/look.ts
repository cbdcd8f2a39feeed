import '@fontsource/noto-sans-symbols-2/symbols-400.css';
import type { ITerminalOptions, ITheme } from '@xterm/xterm';
import type { TerminalColors } from '../../shared/terminal-frames';
import { useTheme } from '../ui';
import { useTerminalSettings } from './settings';

/** Lines and blocks come from a monospace font, and the CLIs' symbols from one that has them all, before a wide font is tried. */
const FONTS = `"JetBrains Mono Variable", Menlo, Consolas, "DejaVu Sans Mono", "Noto Sans Symbols 2", "PingFang SC", "Microsoft YaHei", "Noto Sans Mono CJK SC", monospace`;

const NAMES = ['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'];

/** The eight colours, then their bright forms. */
const PALETTES = {
  dark: [
    ['#24262d', '#f2777e', '#56cc8a', '#e5b567', '#7d9cf5', '#cb8df0', '#52c4d6', '#c9ccd4'],
    ['#7b808d', '#ff9aa0', '#7fe0a8', '#f5cf87', '#a3b9ff', '#deaefa', '#82dbe9', '#ffffff'],
  ],
  light: [
    ['#1a1c22', '#bd2430', '#13733d', '#8f5400', '#2b55c7', '#8a36b8', '#0c6f80', '#c4c8d0'],
    ['#636976', '#d6333f', '#17864a', '#a36400', '#3c68de', '#a049cf', '#0f8094', '#f4f5f7'],
  ],
} as const;

function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** A colour token as `#rrggbb`, which is all that xterm's decorations and a program's queries take. */
export function hexToken(name: string): string {
  return token(`color-${name}`).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
}

export function terminalColors(): TerminalColors {
  return { foreground: hexToken('fg'), background: hexToken('surface') };
}

/** The options that follow the theme and the person's settings. */
export function currentLook(): ITerminalOptions {
  const [normal, bright] = PALETTES[useTheme.getState()];
  const ansi: ITheme = Object.fromEntries(
    NAMES.flatMap((name, index) => [
      [name.toLowerCase(), normal[index]],
      [`bright${name}`, bright[index]],
    ]),
  );
  const { foreground, background } = terminalColors();
  return {
    fontFamily: FONTS,
    fontSize: useTerminalSettings.getState().fontSize,
    // Programs choose colours for a dark background, which may be a light one here.
    minimumContrastRatio: 4.5,
    theme: {
      ...ansi,
      foreground,
      background,
      cursor: foreground,
      cursorAccent: background,
      selectionBackground: `${hexToken('accent-solid')}55`,
      scrollbarSliderBackground: hexToken('line-strong'),
      overviewRulerBorder: background,
    },
  };
}
