export function format(cents) {
  return `$${(cents / 100).toFixed(2)}`;
}

export function percentOf(cents, percent) {
  return (cents * percent) / 100;
}
