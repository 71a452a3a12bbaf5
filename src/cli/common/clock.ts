/** A game time for people: `28.3s`, `30m19s`, `2h`. It is also a valid duration in a file. */
export function clockText(ms: number): string {
  const whole = Math.round(ms);
  const parts: [number, string][] = [
    [Math.floor(whole / 3_600_000), 'h'],
    [Math.floor(whole / 60_000) % 60, 'm'],
    [(whole % 60_000) / 1000, 's'],
  ];
  return parts.flatMap(([amount, unit]) => (amount ? [`${amount}${unit}`] : [])).join('') || '0s';
}
