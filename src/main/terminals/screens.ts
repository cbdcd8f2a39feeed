import type { Size, TerminalColors } from '../../shared/terminal-frames';
import type { Core } from '../core/core';
import { MirrorLink } from './mirror-link';
import { Screen } from './screen';

const FIRST_SIZE: Size = { cols: 100, rows: 30 };

/** Every terminal in use. Sizes and colours are remembered, so that a program starts as it will be seen. */
export class Screens {
  readonly link: MirrorLink;
  private readonly all = new Map<string, Screen>();

  constructor(private readonly core: Core) {
    this.link = new MirrorLink(core);
  }

  find(id: string): Screen | undefined {
    return this.all.get(id);
  }

  sizeOf(id: string): Size {
    return this.find(id)?.size ?? this.core.store.meta.get<Size>(`terminal.size.${id}`) ?? FIRST_SIZE;
  }

  /** At its first use a screen comes back as the last hub left it. */
  get(id: string): Screen {
    const known = this.find(id);
    if (known) return known;
    const screen = new Screen(id, this.sizeOf(id), this.core.store.meta.get('terminal.colors'), this.link);
    screen.on('resized', (size) => this.remember(`terminal.size.${id}`, size));
    this.all.set(id, screen);
    return screen;
  }

  remove(id: string): void {
    this.get(id).remove();
    this.all.delete(id);
  }

  setColors(colors: TerminalColors): void {
    for (const screen of this.all.values()) screen.setColors(colors);
    this.remember('terminal.colors', colors);
  }

  async stop(): Promise<void> {
    const screens = [...this.all.values()];
    for (const screen of screens) screen.program?.hangUp();
    await this.link.stop();
  }

  private remember(key: string, value: unknown): void {
    const { store } = this.core;
    store.record(`saving ${key}`, () => store.meta.set(key, value));
  }
}
