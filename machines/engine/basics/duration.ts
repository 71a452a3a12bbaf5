import { round9 } from './numbers.js';

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|msecs?|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
];

/** The milliseconds that a text stands for, or undefined when it is not a duration. A bare number is milliseconds. */
export function parseDuration(text: string): number | undefined {
  if (text.length > 64) return undefined;
  let rest = text.trim().toLowerCase();
  if (/^(\d+\.?\d*|\.\d+)(e\+?\d+)?$/.test(rest)) return Number.isFinite(Number(rest)) ? Number(rest) : undefined;
  let total = 0;
  let previousUnit = Infinity;
  do {
    const [part = '', amount, word = ''] = /^(\d+\.?\d*|\.\d+)\s*([a-z]+)\s*/.exec(rest) ?? [];
    const unit = UNITS.find(([pattern]) => pattern.test(word))?.[1];
    // Units must shrink: "1s1m" is more likely a slip than a sum.
    if (unit === undefined || unit >= previousUnit) return undefined;
    total += Number(amount) * unit;
    previousUnit = unit;
    rest = rest.slice(part.length);
  } while (rest);
  return Math.round(round9(total) * 1e6) / 1e6;
}

/** The same for one that may have a sign, as in `-2m`. */
export function parseSignedDuration(text: string): number | undefined {
  const [, sign, rest = ''] = /^\s*([+-]?)(.*)$/s.exec(text) ?? [];
  const ms = parseDuration(rest);
  return ms !== undefined && sign === '-' ? -ms : ms;
}

/** Milliseconds as one would write them: `250ms`, `1.5s`, `1m30s`. `parseDuration` reads it back. */
export function formatDuration(ms: number): string {
  if (ms < 1000 || !Number.isInteger(ms)) return `${round9(ms)}ms`;
  const amounts = {
    d: Math.floor(ms / 86_400_000),
    h: Math.floor(ms / 3_600_000) % 24,
    m: Math.floor(ms / 60_000) % 60,
    s: (ms % 60_000) / 1000,
  };
  return Object.entries(amounts)
    .map(([unit, amount]) => (amount > 0 ? amount + unit : ''))
    .join('');
}
