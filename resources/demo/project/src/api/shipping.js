export function shipping(cents, grams) {
  if (cents >= 5000) {
    return 0;
  }
  if (grams > 500) {
    const extra = Math.ceil((grams - 500) / 250);
    return 490 + extra * 120;
  }
  return 490;
}

export function deliveryDays(country) {
  if (country === 'US') {
    return 2;
  }
  if (country === 'CA' || country === 'MX') {
    return 5;
  }
  return 12;
}
