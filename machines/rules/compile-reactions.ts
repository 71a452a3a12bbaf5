/** Prepares the rules' reactions to be run. `mistakes/reactions.ts` has checked their form. */

import { parseDuration } from '../engine/basics/duration.js';
import { NONE } from '../engine/basics/entries.js';
import { movedTo, type Path, problemOf } from '../engine/basics/error.js';
import type { Kind } from '../engine/basics/kinds.js';
import { clamp } from '../engine/basics/numbers.js';
import { own } from '../engine/basics/own.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { type Range, resultOf } from '../engine/evaluate.js';
import type { Reaction } from '../engine/formulas/reaction.js';
import { isCueField, TAKES_CUE_TEXT } from '../engine/formulas/reaction.js';
import type { Formula, ValueType } from '../engine/formulas/term.js';
import type { Scope } from '../engine/scope.js';
import { demand } from '../engine/settings/checks.js';
import type { ReactionEntry } from '../engine/settings/reactions.js';
import type { State } from '../engine/state.js';
import { checkCommand } from '../engine/stepping/check-command.js';
import type { Site } from '../schema/sites.js';
import type { CheckedCommand } from '../types/commands.js';
import type { Place } from './places.js';
import { NO_OTHER, reactionPlace } from './places.js';

/** Gives a formula of the rules, or throws a VitalchartError that names its place. */
export type FormulaCompiler = (formula: string, type: ValueType, place: Place) => Formula<State>;

export function compileReaction(
  rules: CompiledRules,
  formulaAt: FormulaCompiler,
  { path, value }: Site<readonly ReactionEntry[]>,
): Reaction<State>[] {
  const place = reactionPlace(rules.settings, path);
  const owner = path.filter((key) => key !== 'do').join('.');

  const conditionAt = (given: unknown, at: Path): Reaction<State>['holds'] => {
    if (given === undefined) return () => true;
    if (Array.isArray(given)) return (state) => state.situation.meets(given);
    return formulaAt(String(given), 'boolean', { ...place, path: at }).read as () => boolean;
  };

  const commandAt = (given: ReactionEntry, at: Path): Reaction<State>['command'] => {
    const fields = rules.commands.get(given.type as string)?.fields ?? {};
    const blanks = blanksIn({ is: 'object', fields }, given, []).map((blank) => ({
      ...blank,
      formula: formulaAt(blank.formula, 'number', { ...place, path: [...at, ...blank.path] }),
    }));
    const quotes = cueTextsIn(given).map(([key, field]) => ({
      key,
      formula: formulaAt(field, 'string', { ...place, path: [...at, key] }),
    }));
    const others = NAMES_OTHER.filter((key) => given[key] === OTHER);
    for (const key of others) demand(place.hasOther, [...at, key], NO_OTHER);
    // With no other, a `source` that is left out would remove every dose.
    const needsOther = others.some((key) => key === 'target' || given.type === 'remove');
    const filled = (
      numberFor: (blank: (typeof blanks)[number], index: number) => number,
      entry = given,
    ): CheckedCommand =>
      checkCommand(
        rules,
        blanks.reduce<unknown>(
          (command, blank, index) => withValue(command, blank.path, numberFor(blank, index)),
          entry,
        ),
      );
    let sample: CheckedCommand;
    try {
      sample = filled(({ range }) => range[1]);
    } catch (error) {
      throw movedTo(error, 'invalidRules', at);
    }
    if (blanks.length + quotes.length + others.length === 0) return () => sample;
    return (state, locals) => {
      const { other } = locals as Scope;
      if (needsOther && !other) return undefined;
      const results = blanks.map(({ formula }) => resultOf(state, formula, locals));
      if (results.includes(Number.NaN)) return undefined;
      try {
        // A cue's null reads as '', and leaves the field out.
        const texts = quotes.map(({ key, formula }) => [key, formula.read(state, locals) || undefined]);
        const entry = {
          ...given,
          ...Object.fromEntries([...texts, ...others.map((key) => [key, other ?? undefined])]),
        };
        return filled(({ range }, index) => clamp(results[index] as number, ...range) + 0, entry);
      } catch (error) {
        state.host.reportOnce(at, `its formulas gave a command that was passed over: ${problemOf(error)}`);
        return undefined;
      }
    };
  };

  const listAt = (entries: readonly ReactionEntry[], listPath: Path): Reaction<State>[] =>
    entries.map(({ if: condition, ...entry }, index) => {
      const at = [...listPath, index];
      const holds = conditionAt(condition, [...at, 'if']);
      if (entry.do === undefined) {
        // The `to` of a posture is its own.
        const isForOther = entry.to !== undefined && entry.type !== 'posture';
        demand(
          !isForOther || entry.to === OTHER,
          [...at, 'to'],
          'can only be `other`; leave it out for the character itself',
        );
        demand(!isForOther || place.hasOther, [...at, 'to'], NO_OTHER);
        const { to: _, ...sent } = entry;
        const command = commandAt(isForOther ? sent : entry, at);
        return { owner, type: entry.type as string, isForOther, holds, command, inner: NONE, otherwise: NONE };
      }
      const under = (key: string): Reaction<State>[] => listAt((entry[key] ?? NONE) as ReactionEntry[], [...at, key]);
      return { owner, holds, command: () => undefined, inner: under('do'), otherwise: under('else') };
    });

  return listAt(value, path);
}

/** The numbers and durations of a command that are given as formulas. */
function blanksIn(kind: Kind | undefined, value: unknown, path: Path): { path: Path; formula: string; range: Range }[] {
  if (kind && 'min' in kind) {
    if (typeof value !== 'string' || (kind.is === 'duration' && parseDuration(value) !== undefined)) return [];
    return [{ path, formula: value, range: [Math.max(kind.min, -1e12), Math.min(kind.max, 1e12)] }];
  }
  if (!kind || typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    const inner = 'of' in kind ? kind.of : 'fields' in kind ? own(kind.fields, key) : undefined;
    return blanksIn(inner, child, [...path, Array.isArray(value) ? Number(key) : key]);
  });
}

/** The fields of a command that pass on the cue's own text, as in `by: cue.by`. */
function cueTextsIn(command: ReactionEntry): [key: string, formula: string][] {
  return TAKES_CUE_TEXT.flatMap((key): [string, string][] => (isCueField(command[key]) ? [[key, command[key]]] : []));
}

const OTHER = 'other';
/** The fields in which that word stands for the other character's id. */
const NAMES_OTHER = ['by', 'source', 'target'];

function withValue(whole: unknown, [key, ...rest]: Path, value: number): unknown {
  if (key === undefined) return value;
  const record = whole as Record<string, unknown>;
  return { ...record, [key]: withValue(record[key], rest, value) };
}
