export function codeField() {
  return '<label>Discount code <input name="code"></label>';
}
