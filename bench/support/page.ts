import type { Locator, Page } from '@playwright/test';

export const viewNames = (page: Page) => page.locator('nav button > :last-child').allTextContents();

/** From a click on the rail until the view has drawn, with no answer from the hub outstanding. */
export function switchTo(page: Page, index: number): Promise<number> {
  return page.evaluate(async (index) => {
    const frame = () => new Promise(requestAnimationFrame);
    const shown = () => document.querySelector('main > [data-view]:not([inert])')!;
    const [before, began] = [shown(), performance.now()];
    document.querySelectorAll<HTMLElement>('nav button')[index]!.click();
    while (shown() === before || !shown().textContent || shown().querySelector('[role=status][aria-busy]'))
      await frame();
    await frame();
    return performance.now() - began;
  }, index);
}

/** From a click until the page has drawn, with no answer from the hub outstanding. */
export function clickToRest(button: Locator): Promise<number> {
  return button.evaluate(async (element: HTMLElement) => {
    const frame = () => new Promise(requestAnimationFrame);
    const isBusy = () =>
      [...document.querySelectorAll('[role=status][aria-busy]')].some((one) => !one.closest('[inert]'));
    const began = performance.now();
    element.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
    element.click();
    do await frame();
    while (isBusy());
    await frame();
    return performance.now() - began;
  });
}

/** From a click until something that the selector finds holds the text, by the page's own clock. */
export function clickToScreen(button: Locator, selector: string, text: string): Promise<number> {
  return button.evaluate(
    async (element: HTMLElement, { selector, text }) => {
      const shows = () => [...document.querySelectorAll(selector)].some((one) => one.textContent?.includes(text));
      if (shows()) throw new Error(`${text} showed before the click.`);
      const began = performance.now();
      element.click();
      while (!shows()) await new Promise(requestAnimationFrame);
      return performance.now() - began;
    },
    { selector, text },
  );
}
