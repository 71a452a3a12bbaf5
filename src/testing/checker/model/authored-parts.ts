/** The parts that the rules themselves add: needs, regions, effects, flags, stats, actions, activities, and cues that reactions hear. */

import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import type { State } from '../../../../machines/engine/state.js';
import type { CheckerHints } from '../../../../machines/engine/system.js';
import { ACTION_COOLDOWN, isRunning, REGION_TIMER } from '../../../../machines/engine/timers.js';
import { commandOfType } from '../../../../machines/schema/command-table.js';
import { baseOfStat } from '../../../../machines/systems/stats/value.js';
import type { CheckedCommand, Veto } from '../../../../machines/types/commands.js';
import { activityParts, type Hints, PARTNER } from './activities.js';
import { bucketOf } from './buckets.js';
import type { Level } from './levels.js';
import type { Script } from './script.js';

type Named = [name: string, hints: Hints];

/** The host's source for a flag that reactions switch on too. */
export const HOST_SOURCE = 'the game';

export function authoredParts(fresh: State, script: Script, levels: readonly Level[]): Named[] {
  const { rules } = fresh;
  const { needs, regions, effects, stats, actions } = rules.settings;
  return [
    ...Object.keys(needs).map((name) => needPart(rules, name)),
    ...Object.keys(regions).map((name) => regionPart(rules, name)),
    ...Object.keys(effects).map((name) => effectPart(rules, name)),
    ...[...rules.flags].map((name) => flagPart(script, name)),
    ...Object.keys(actions).map((name) => actionPart(rules, name)),
    ...Object.entries(stats).flatMap(([name, base]) =>
      typeof base === 'number' ? [statPart(levels, name, base)] : [],
    ),
    ...activityParts(fresh),
    ...cueParts(rules, script),
  ];
}

function needPart({ gaugeNamed }: CompiledRules, name: string): Named {
  const timers = gaugeNamed.get(name)?.rates.flatMap(({ delay }) => delay?.timer ?? []) ?? [];
  return [name, { regions: [name], gauge: name, ...(timers.length > 0 && { timers }) }];
}

function regionPart({ settings }: CompiledRules, region: string): Named {
  const timer = REGION_TIMER + region;
  const states = Object.keys(settings.regions[region]?.states ?? {});
  const commands = states.map((state) => ({ type: 'enter' as const, region, state }));
  return [region, { regions: [region], timers: [timer], commands, isFrozen: (it) => !isRunning(it, timer) }];
}

function effectPart({ settings }: CompiledRules, effect: string): Named {
  const { tags = [], until } = settings.effects[effect] ?? {};
  const active = (state: State): State['effects'] => state.effects.filter((it) => it.effect === effect);
  const isOwnDoing = Object.values(settings.actions).some((action) => action.effect === effect);
  const part: CheckerHints = {
    tags: [effect, ...tags],
    commands: [
      { type: 'apply', effect },
      { type: 'remove', effect },
    ],
    // `!` marks a dose with no end, which a reaction may apply even if the effect has a duration.
    memory: (state) => active(state).map((it) => `${it.source}${it.stacks}${it.until === Infinity ? '!' : ''}`),
    changesAt: (state) => Math.min(...active(state).map((it) => it.until)),
    isFrozen: (state) => !isOwnDoing && active(state).every((it) => it.until === Infinity && !until),
  };
  return [`effect ${effect}`, part];
}

function flagPart(script: Script, name: string): Named {
  const isShared = script.sends('flag').some((command) => command.name === name && command.on);
  const commands = [true, false].map((on) => ({
    type: 'flag' as const,
    name,
    on,
    ...(isShared && { source: HOST_SOURCE }),
  }));
  const memory = (state: State): unknown => state.flags.flatMap(([flag, source]) => (flag === name ? source : []));
  return [`flag ${name}`, { tags: [name], commands, memory, isFrozen: () => true }];
}

function actionPart(rules: CompiledRules, action: string): Named {
  const moves = [actOf(rules, action)];
  const part: CheckerHints = {
    timers: [ACTION_COOLDOWN + action],
    [isOwnAction(rules, action) ? 'intents' : 'commands']: moves,
  };
  const memory = (state: State): number => unmetConditionsOf(state, action).length;
  return [`action ${action}`, hasConditions(rules, action) ? { ...part, memory } : part];
}

/** Only the host can put someone within reach, so a way out must not rely on a target. */
export function isOwnAction({ settings: { actions } }: CompiledRules, action: string): boolean {
  return actions[action]?.intent !== false && !actions[action]?.target;
}

function actOf({ settings: { actions } }: CompiledRules, action: string): CheckedCommand<'act'> {
  return { type: 'act', action, ...(actions[action]?.target && { target: PARTNER }) };
}

/** The needs that an action pays from and may not overdraw. */
export function strictCostsOf({ settings: { actions, needs } }: CompiledRules, action: string): string[] {
  return Object.keys(actions[action]?.costs ?? {}).filter((gauge) => needs[gauge]?.overdraw === false);
}

export function hasConditions(rules: CompiledRules, action: string): boolean {
  return rules.settings.actions[action]?.requires !== undefined || strictCostsOf(rules, action).length > 0;
}

/** The vetoes from an action's `requires`, and from the needs that cannot pay for it. */
export function unmetConditionsOf(state: State, action: string): Veto[] {
  const vetoes = commandOfType('act').vetoes?.(state, actOf(state.rules, action)) ?? [];
  return vetoes.flatMap((veto) => (veto && (veto.reason === 'unmet' || veto.reason === 'lacking') ? veto : []));
}

function statPart(levels: readonly Level[], stat: string, base: number): Named {
  const cuts = levels.filter(({ of }) => of === `stat:${stat}`);
  const near = [0, 1, -1].flatMap((step) => cuts.map(({ level }) => level + step));
  const byBucket = new Map([base, ...near].reverse().map((value) => [bucketOf(value, cuts), value]));
  const commands =
    cuts.length > 0 ? [...byBucket.values()].map((value) => ({ type: 'setStat' as const, stat, value })) : [];
  const memory = (state: State): string => {
    const value = baseOfStat(state, stat);
    // A stat that is used only as a factor has no thresholds, but it matters whether it has fallen to 0.
    return `${bucketOf(value, cuts)}${value > 0 ? '+' : ''}`;
  };
  return [`stat ${stat}`, { commands, memory, isFrozen: () => true }];
}

/** For each cue that reactions hear, the host's commands that fire it with the values that their formulas look for. */
function cueParts({ settings }: CompiledRules, script: Script): Named[] {
  const valuesOf = <T>(cue: string, field: string, usual: T): T[] => {
    const all = script.formulas.flatMap((it) => (it.cue === cue ? it.cueValues : []));
    const values = all.flatMap(([name, value]) =>
      name === field && typeof value === typeof usual ? (value as T) : [],
    );
    return [...new Set([usual, ...values])];
  };
  const amountsOf = (cue: string): number[] => [
    ...new Set(valuesOf(cue, 'amount', 0).flatMap((amount) => (amount > 0 ? [amount, amount + 1] : 1))),
  ];
  const kinds = valuesOf('damaged', 'kind', 'physical').filter(
    (kind) => kind === 'physical' || Object.hasOwn(settings.damage.kinds, kind),
  );
  const names = valuesOf('signal', 'name', 'other').filter((name) => name !== '');
  const firing: Record<string, CheckedCommand[]> = {
    damaged: kinds.flatMap((kind) => amountsOf('damaged').map((amount) => ({ type: 'damage' as const, amount, kind }))),
    healed: amountsOf('healed').map((amount) => ({ type: 'heal', amount })),
    signal: names.flatMap((name) => amountsOf('signal').map((amount) => ({ type: 'signal' as const, name, amount }))),
  };
  return Object.entries(firing).flatMap(([cue, commands]): Named[] =>
    script.sent.some(({ reads }) => reads.includes(`cue:${cue}`)) ? [[`cue ${cue}`, { commands }]] : [],
  );
}
