/** What the systems build their objections from. `stepping/decision.ts` puts them together. */
import type { CheckedCommand, CommandType, Verdict, Veto } from '../types/commands.js';
import { type Entries, entryOf, NONE } from './basics/entries.js';
import type { GatePhase } from './host.js';
import { perSituation, type State } from './state.js';
import { COOLDOWN, isRunning } from './timers.js';

/** Only the vetoes in it count, so that a list can be written as `condition && veto(…)`. */
export type Objections = readonly (Veto | false | undefined)[];

export const OVER_LIMIT: Veto = Object.freeze({ source: 'limits', reason: 'limit' });
export const FAILED: Veto = Object.freeze({ source: 'rules', reason: 'error' });
export const DISABLED: Veto = Object.freeze({ source: 'rules', reason: 'disabled' });

export function veto(source: string, reason: string): Veto {
  return { source, reason };
}

/** Whether it is about the spot or the target that a command names, and not about the character itself. */
export function isAboutSpotOrTarget({ source, reason }: Veto): boolean {
  return source === 'target' || reason === 'noSpot' || reason === 'occupied';
}

/** A verdict for the player. Which requirement a target fails would tell of what its public view leaves out. */
export function withoutTargetDetail(verdict: Verdict): Verdict {
  if (verdict.ok) return verdict;
  return { ok: false, vetoes: verdict.vetoes.map((it) => (it.source === 'target' ? veto(it.source, it.reason) : it)) };
}

/** A veto from everything that grants one of the tags. */
export function whileAny(state: State, tags: readonly string[]): Veto[] {
  return state.situation.objectors(tags);
}

export function whileCoolingDown(state: State, source: string, name: string): Veto | false {
  return isRunning(state, COOLDOWN + name) && veto(source, 'cooldown');
}

export function overLimit(entries: Entries<unknown>, key: string, limit: number): Veto | false {
  return entries.length >= limit && entryOf(entries, key) === undefined && OVER_LIMIT;
}

const standing = perSituation(() => new Map<string, readonly Veto[]>());

/** The states, flags and effects that refuse every command of a type, or one use of it such as `act.jump`. */
export function standingVetoes(state: State, type: CommandType | `${CommandType}.${string}`): readonly Veto[] {
  const known = standing(state);
  let found = known.get(type);
  if (!found) {
    const blockers = state.situation.influences.filter(({ traits }) => traits?.blocks?.includes(type));
    found = distinct([
      ...whileAny(state, state.rules.refusedWhile.get(type as CommandType) ?? NONE),
      ...blockers.map((it) => it.veto),
    ]);
    known.set(type, found);
  }
  return found;
}

/** Whatever blocks a command for one of these subjects only. */
export function narrowVetoes(state: State, type: CommandType, subjects: readonly string[]): readonly Veto[] {
  return state.rules.hasNarrowBlocks
    ? subjects.flatMap((subject) => standingVetoes(state, `${type}.${subject}`))
    : NONE;
}

export function distinct(all: readonly Veto[]): readonly Veto[] {
  return all.filter(
    (one, index) => all.findIndex((it) => it.source === one.source && it.reason === one.reason) === index,
  );
}

/** Asks the plugins about something that the character does by itself, and keeps the reason if they object. */
export function pluginsAllow(state: State, command: CheckedCommand, phase: GatePhase): boolean {
  const [first] = state.host.consultPlugins(state, command, phase);
  if (first) state.step.objection = first.reason;
  return !first;
}
