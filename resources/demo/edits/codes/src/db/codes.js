const CODES = new Map([
  ['TEA15', { percent: 15 }],
  ['WELCOME', { percent: 10 }],
]);

export function findCode(text) {
  return CODES.get(text.trim().toUpperCase());
}
