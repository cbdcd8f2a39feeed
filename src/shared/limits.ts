/** Each limit is set above real use, and input past it is refused as `too_large` or `rate_limited`. */
export const MAX_REQUEST_BYTES: number = 8 * 1024 * 1024;
export const MAX_TEXT_CHARS: number = 1024 * 1024;
export const MAX_TITLE_CHARS = 1000;
export const MAX_NESTING = 100;
export const MAX_LIST_ITEMS = 10_000;
export const MAX_SETTINGS_BYTES: number = 1024 * 1024;
export const MAX_WAITING_MAIL = 200_000;
export const MAX_REQUESTS_PER_SECOND = 50_000;
/** How long a run's tool call waits in line for a manifest. OpenCode gives up on a request after five minutes. */
export const MAX_TURN_WAIT_SECONDS = 270;
/** Patterns with wildcards are compared pair by pair. */
export const MAX_WILDCARD_PATTERNS = 500;
