/** Checks the commands of the rules' reactions, and prepares them to be run. */

import * as z from 'zod';
import { parseDuration } from '../engine/basics/duration.js';
import { NONE } from '../engine/basics/entries.js';
import { movedTo, type Path, problemOf, quote } from '../engine/basics/error.js';
import { expectName } from '../engine/basics/nearest.js';
import { clamp } from '../engine/basics/numbers.js';
import { validate } from '../engine/basics/validate.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import { type Range, resultOf } from '../engine/evaluate.js';
import type { Reaction } from '../engine/formulas/reaction.js';
import type { Formula, ValueType } from '../engine/formulas/term.js';
import type { Scope } from '../engine/scope.js';
import { demand, demandKnown, type KnownNames } from '../engine/settings/checks.js';
import * as f from '../engine/settings/fields.js';
import { type ReactionEntry, reactionList } from '../engine/settings/reactions.js';
import type { State } from '../engine/state.js';
import { checkCommand } from '../engine/stepping/check-command.js';
import { commandSchema } from '../schema/command-table.js';
import type { Site } from '../schema/sites.js';
import { type Found, walk } from '../schema/walk.js';
import { CUES } from '../systems/list.js';
import type { CheckedCommand } from '../types/commands.js';
import type { Place } from './places.js';
import { NO_OTHER, reactionPlace } from './places.js';

/** Gives a formula of the rules, or throws a VitalchartError that names its place. */
export type FormulaCompiler = (formula: string, type: ValueType, place: Place) => Formula<State>;

export function compileReaction(
  rules: CompiledRules,
  known: KnownNames,
  formulaAt: FormulaCompiler,
  { path, value }: Site<readonly ReactionEntry[]>,
): Reaction<State>[] {
  const place = reactionPlace(rules.settings, path);
  expectName('invalidRules', 'cue', CUES, path, place.cue);
  const owner = path.filter((key) => key !== 'do').join('.');

  const conditionAt = (given: unknown, at: Path): Reaction<State>['holds'] => {
    if (given === undefined) return () => true;
    const condition = validate(f.conditionOnDemand, given, 'invalidRules', at);
    if (typeof condition === 'string')
      return formulaAt(condition, 'boolean', { ...place, path: at }).read as () => boolean;
    for (const [index, tag] of condition.entries()) demandKnown(known, 'tag', [...at, index], tag);
    return (state) => state.situation.meets(condition);
  };

  const commandAt = (given: ReactionEntry, at: Path): Reaction<State>['command'] => {
    checkMeaning(given, at);
    const blanks = blanksIn(given).map((blank) => ({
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
        demand(entry.else === undefined, [...at, 'else'], 'goes with `if` and `do`; put the command in a `do` list');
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
      const stray = Object.keys(entry).find((key) => key !== 'do' && key !== 'else');
      demand(stray === undefined, [...at, stray ?? ''], 'does not go with `do`; put the command in that list');
      demand(entry.else === undefined || condition !== undefined, [...at, 'else'], 'needs an `if`');
      const under = (key: string): Reaction<State>[] =>
        listAt(validate(reactionList, entry[key] ?? [], 'invalidRules', [...at, key]), [...at, key]);
      return { owner, holds, command: () => undefined, inner: under('do'), otherwise: under('else') };
    });

  return listAt(value, path);
}

/** The numbers and durations of a command that are given as formulas. */
function blanksIn(command: ReactionEntry): { path: Path; formula: string; range: Range }[] {
  const parts = fieldsOf(command);
  return parts.flatMap(({ path, value, schema: part }) => {
    if (!(part instanceof z.ZodNumber) || typeof value !== 'string') return [];
    const isDuration = parts.some((it) => it.path === path && it.schema.meta()?.format === 'duration');
    if (isDuration && parseDuration(value) !== undefined) return [];
    const range: Range = [Math.max(part.minValue ?? -Infinity, -1e12), Math.min(part.maxValue ?? Infinity, 1e12)];
    return { path, formula: value, range };
  });
}

/** The fields of a command that pass on the cue's own text, as in `by: cue.by`. */
function cueTextsIn(command: ReactionEntry): [key: string, formula: string][] {
  return TAKES_CUE_TEXT.flatMap((key): [string, string][] => (isCueField(command[key]) ? [[key, command[key]]] : []));
}

const OTHER = 'other';
/** The fields in which that word stands for the other character's id. */
const NAMES_OTHER = ['by', 'source', 'target'];

const TAKES_CUE_TEXT = ['by', 'source', 'cause', 'name'];

function isCueField(value: unknown): value is string {
  return typeof value === 'string' && /^\s*cue\.\w+\s*$/.test(value);
}

/** The commands whose numbers are points of a gauge. */
const IN_POINTS = ['damage', 'heal', 'revive', 'consume', 'set', 'adjust', 'setMax', 'stress'];

/** Refuses fields that are valid, but would not be read as they seem. */
function checkMeaning(command: ReactionEntry, at: Path): void {
  for (const { path, value, schema } of fieldsOf(command)) {
    if (schema instanceof z.ZodString && !TAKES_CUE_TEXT.includes(path.join())) {
      const advice = `only ${TAKES_CUE_TEXT.join(', ')} can be taken from the cue, so send this from your game's listener`;
      demand(!isCueField(value), [...at, ...path], `${quote(value)} would be read as plain text; ${advice}`);
    }
    if (schema instanceof z.ZodNumber && IN_POINTS.includes(command.type as string) && f.isPercentage(value))
      demand(false, [...at, ...path], f.percentageOfWhat(value));
  }
}

function fieldsOf(command: ReactionEntry): Found[] {
  const schema = commandSchema(command.type as string);
  return schema ? walk(schema, command) : [];
}

function withValue(whole: unknown, [key, ...rest]: Path, value: number): unknown {
  if (key === undefined) return value;
  const record = whole as Record<string, unknown>;
  return { ...record, [key]: withValue(record[key], rest, value) };
}
