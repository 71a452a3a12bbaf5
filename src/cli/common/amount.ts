/** A number, short enough to read: two decimals, or three digits if it is small, as a chance may be. */
export function amountText(value: number): string {
  return String(Number(Math.abs(value) < 1 && Math.abs(value) >= 1e-6 ? value.toPrecision(3) : value.toFixed(2)));
}
