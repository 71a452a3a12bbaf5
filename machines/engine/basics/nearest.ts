import { type ErrorCode, invalid, type Path, quote, VitalchartError } from './error.js';

/** The candidate that a mistyped word most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.slice(0, 64).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 2)) + 1;
  for (const candidate of candidates) {
    const lower = candidate.toLowerCase();
    // A band's bare name most likely means its tag: `empty` for `hunger.empty`.
    const distance = lower.endsWith(`.${typed}`) ? 1 : editDistance(typed, lower);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** Names that are accepted, though some belong to parts that are switched off. An error offers only those that are `present`. */
export class LenientNames extends Set<string> {
  readonly present: () => Iterable<string>;

  constructor(accepted: Iterable<string>, present: () => Iterable<string>) {
    super(accepted);
    this.present = present;
  }
}

/** Something well formed that names what the rules lack. */
export class UnknownNameError extends VitalchartError {}

/** The problem with a name that is not among the known ones, with the nearest match or the choices. */
export function unknownName(kind: string, word: string, candidates: Iterable<string>): string {
  const known = [...(candidates instanceof LenientNames ? candidates.present() : candidates)];
  const match = nearest(word, known);
  if (match !== undefined) return `unknown ${kind} ${quote(word)}; did you mean ${quote(match)}?`;
  const choices = known.length > 0 && known.length <= 16 ? `; expected one of ${known.join(', ')}` : '';
  return `unknown ${kind} ${quote(word)}${choices}`;
}

type Names = ReadonlySet<string> | Readonly<Record<string, unknown>>;

/** Throws unless a name that was given is in the set, or is a key of the map. */
export function expectName(code: ErrorCode, kind: string, names: Names, path: Path, name: string | undefined): void {
  if (name === undefined || (names instanceof Set ? names.has(name) : Object.hasOwn(names, name))) return;
  const { message } = invalid(code, path, unknownName(kind, name, names instanceof Set ? names : Object.keys(names)));
  throw new UnknownNameError(code, message, { path });
}

/** Swapping two neighbours counts as one edit. */
export function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = (above[j] as number) + (a[i] === b[j] ? 0 : 1);
      const turn = i > 0 && j > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? (twoAbove[j - 1] as number) + 1 : swap;
      row.push(Math.min(swap, turn, (row[j] as number) + 1, (above[j + 1] as number) + 1));
    }
    [twoAbove, above] = [above, row];
  }
  return above[b.length] as number;
}
