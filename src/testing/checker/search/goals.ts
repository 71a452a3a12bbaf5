/** What a character must always be able to get back to, what stands in the way, and what counts as declared help. */

import type { Influence } from '../../../../machines/engine/situation.js';
import { is, type State } from '../../../../machines/engine/state.js';
import { type ActiveTraits, activeTraits, factorOf } from '../../../../machines/engine/traits.js';
import { speedOf } from '../../../../machines/systems/gait/speed.js';
import { gaitIntents } from '../../../../machines/systems/gait/system.js';
import { isInFixedSpot } from '../../../../machines/systems/hiding/spot.js';
import { ambientField } from '../../../../machines/systems/needs/rates.js';
import { stressorsField } from '../../../../machines/systems/stress/gauge.js';
import { HOST_STRESSOR } from '../../../../machines/systems/stress/system.js';
import type { CheckedCommand } from '../../../../machines/types/commands.js';
import { HOST_CANCEL, type Move } from '../model/activities.js';
import { HOST_SOURCE } from '../model/authored-parts.js';
import type { Links } from '../model/links.js';
import type { Part } from '../model/parts.js';
import type { Sandbox } from '../model/sandbox.js';

export interface Goal {
  readonly kind: 'softLock' | 'deadEnd' | 'blocked';
  /** The command that is at stake, as `blocks` would name it, and uses of it. */
  readonly lost?: { readonly name: string; readonly commands: readonly CheckedCommand[] };
  /** For an action or an activity with conditions of its own: its part, and the parts that decide them. */
  readonly conditions?: { readonly of: Part; readonly read: readonly Part[] };
  isMet(sandbox: Sandbox, state: State): boolean;
  /** The states and effects that stand in the way now. */
  obstacles(state: State): Influence[];
}

function isMoving(state: State): boolean {
  const isAwake = !is(state, 'down') && !is(state, 'consciousness.dozing');
  return isAwake && speedOf(state, state.age) > 0;
}

function ofRegions({ situation }: State, ...names: (string | false)[]): Influence[] {
  return situation.influences.filter(({ region }) => region?.kind === 'builtIn' && names.includes(region.name));
}

function stopsMovement(state: State, active: ActiveTraits, type: 'move' | 'step'): boolean {
  const { traits } = active;
  return (
    factorOf(state, active, traits.speed ?? 1) === 0 || traits.fastest === 'idle' || !!traits.blocks?.includes(type)
  );
}

/** Awake, and moving at a speed above 0. */
const MOVE: Goal = {
  kind: 'softLock',
  isMet(sandbox, state) {
    if (isMoving(state)) return true;
    if (is(state, 'down') || isInFixedSpot(state)) return false;
    return gaitIntents(state.rules.settings).some(
      (intent) => !('gait' in intent && intent.gait === 'idle') && isMoving(sandbox.send(state, intent)),
    );
  },
  obstacles(state) {
    const { speed, steps } = state.rules.settings;
    const found = [
      ...new Set(
        activeTraits(state).flatMap((it) => (stopsMovement(state, it, steps ? 'step' : 'move') ? it.influence : [])),
      ),
      ...ofRegions(
        state,
        is(state, 'down') && 'consciousness',
        is(state, 'stress.catatonic') && 'stress',
        isInFixedSpot(state) && 'hiding',
      ),
      ...(speed.incapacitated === 0 && is(state, 'incapacitated') ? RECOVER.obstacles(state) : []),
    ];
    // Otherwise it is the speeds themselves, or a plugin.
    return found.length > 0 ? found : ofRegions(state, 'gait');
  },
};

/** Neither exhausted nor incapacitated. Both still allow walking, so failing this is a dead end and not a soft-lock. */
const RECOVER: Goal = {
  kind: 'deadEnd',
  isMet: (_, state) => !is(state, 'stamina.exhausted') && !is(state, 'mobility.incapacitated'),
  obstacles(state) {
    const { causes } = state.rules.settings.mobility;
    return [
      ...state.situation.influences.filter(({ tags }) => tags.some((tag) => causes.includes(tag))),
      ...ofRegions(
        state,
        is(state, 'stamina.exhausted') && 'stamina',
        is(state, 'mobility.incapacitated') && 'mobility',
      ),
    ];
  },
};

export const GOALS: readonly Goal[] = [MOVE, RECOVER];

/** `region.state`, or the name of an effect, a flag or a modifier. */
export function tagOf({ tags }: Influence): string {
  return tags[0] as string;
}

/** Whether it is a region's initial state with no traits. A finding does not name those. */
export function isAtRest({ region, tags, traits }: Influence): boolean {
  if (!region || tags[0] !== `${region.name}.${region.initial}`) return false;
  return region.kind !== 'custom' || Object.keys(traits ?? {}).length === 0;
}

export function ownerOf(links: Links, { region, veto }: Influence): Part[] {
  if (region?.kind === 'activity') return links.named(`activity ${veto.reason}`);
  if (region) return links.ofRegion(region.index);
  return veto.source === 'timer'
    ? links.granting([veto.reason])
    : veto.source === 'modifier'
      ? links.behind(`modifier:${veto.reason}`)
      : links.named(`${veto.source} ${veto.reason}`);
}

function needsHelp({ traits }: Influence): boolean {
  return !!(traits as { needsHelp?: boolean } | undefined)?.needsHelp;
}

/** What the host would send to end the bands, effects, modifiers, activities and states that say `needsHelp`. */
export function declaredHelp(sandbox: Sandbox, state: State): Move[] {
  const { situation, rules } = state;
  const help: Move[] = [];
  for (const influence of situation.influences.filter(needsHelp)) {
    const { region, veto, key } = influence;
    if (region?.kind === 'activity') help.push(HOST_CANCEL);
    else if (veto.source === 'modifier' && !region) {
      const moves = ownerOf(sandbox.links, influence).flatMap(({ fineMoves }) => fineMoves);
      help.push(
        ...moves.filter((move) => !sandbox.send(state, move).situation.influences.some((it) => it.key === key)),
      );
    } else if (!region) help.push({ type: 'remove', effect: veto.reason });
    else if (region.gauge) {
      const { name, start, min, max } = region.gauge;
      for (const value of new Set([start ?? max, min, max])) help.push({ type: 'set', gauge: name, value });
    } else {
      for (const to of Object.keys(rules.settings.regions[region.name]?.states ?? {}))
        help.push({ type: 'enter', region: region.name, state: to });
    }
  }
  return help;
}

/** Such a state is not judged: the host holds a flag, a stressor or the like, or `needsHelp` promises that it will help. */
export function dependsOnHost({ links, start }: Sandbox, state: State): boolean {
  const isRulesOwn = (flag: string, source: string): boolean =>
    source !== HOST_SOURCE && links.script.sends('flag').some(({ name, on }) => name === flag && on);
  // What needs help from the spawn on is in nearly every state, and would hide every trap.
  const isNew = ({ key }: Influence): boolean => !start.situation.influences.some((it) => it.key === key);
  return (
    state.flags.some(([flag, source]) => !isRulesOwn(flag, source)) ||
    stressorsField.of(state).some(({ source }) => source === HOST_STRESSOR) ||
    ambientField.of(state) !== state.rules.settings.ambient.start ||
    state.timers.some(({ name, until }) => until === Infinity && !links.endlessTimers.has(name)) ||
    state.situation.influences.some((it) => needsHelp(it) && isNew(it))
  );
}
