export function format(cents) {
  return `$${(cents / 100).toFixed(2)}`;
}

export function percentOf(cents, percent) {
  return Math.round((cents * percent) / 100);
}

export function formatSaving(cents) {
  return `-${format(cents)}`;
}
