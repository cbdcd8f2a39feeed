const COMPOSING_KEY_CODE = 229;

/** Whether a key belongs to an input method. Safari ends the composition before its Enter, and only the code tells. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}
