/** A goal for each command that the rules can take away. */

import type { Path } from '../../../../machines/engine/basics/error.js';
import type { Condition } from '../../../../machines/engine/formulas/term.js';
import type { Influence } from '../../../../machines/engine/situation.js';
import { is, type State } from '../../../../machines/engine/state.js';
import { checkCommand } from '../../../../machines/engine/stepping/check-command.js';
import { commandOfType } from '../../../../machines/schema/command-table.js';
import { sitesOf } from '../../../../machines/schema/sites.js';
import { actorObjections } from '../../../../machines/systems/activities/objections.js';
import type { ActivityRules } from '../../../../machines/systems/activities/settings.js';
import type { CheckedCommand, CommandType } from '../../../../machines/types/commands.js';
import { beginOf } from '../model/activities.js';
import { hasConditions, isOwnAction, strictCostsOf, unmetConditionsOf } from '../model/authored-parts.js';
import { isBlockedBy } from '../model/link-script.js';
import type { Part } from '../model/parts.js';
import type { Sandbox } from '../model/sandbox.js';
import { holderOf } from '../model/script.js';
import type { Goal } from './goals.js';

/** The fields with which to try the commands that are no part's move. */
const FIELDS: { readonly [T in CommandType]?: Omit<CheckedCommand<T>, 'type'> } = {
  heal: { amount: 1 },
  team: { name: 'red' },
  adjust: { gauge: 'health', amount: 1 },
  setMax: { gauge: 'health', max: 100 },
  sentence: { add: 1000 },
  signal: { name: 'test' },
  stress: { amount: 1 },
  footfall: { surface: 'wood' },
  ambient: { temperature: 20 },
  wear: { slot: 'head', item: null },
  record: { metric: 'test' },
};

export function commandGoals(sandbox: Sandbox): Goal[] {
  const { settings } = sandbox.rules;
  const blocks = new Set(sitesOf(settings).traits.flatMap(({ value }) => value.blocks ?? []));
  if (Object.values(settings.activities).some(({ mayCancel }) => !mayCancel)) blocks.add('begin');
  // Losing these is a soft-lock, which has a goal of its own.
  for (const type of ['move', 'step'] as const) blocks.delete(type);
  return [
    ...[...blocks].flatMap((block) => blockGoal(sandbox, block) ?? []),
    ...Object.keys(settings.actions).flatMap((action) => actionGoal(sandbox, action) ?? []),
    ...Object.entries(settings.activities).flatMap(([name, rules]) => activityGoal(sandbox, name, rules) ?? []),
  ];
}

/** A block that holds from the spawn, as a class or a level does, is meant and is no finding. A band's block never counts as meant. */
function isLock({ start }: Sandbox, { key, region }: Influence): boolean {
  return !region?.gauge && start.situation.influences.some((it) => it.key === key);
}

function blockGoal(sandbox: Sandbox, block: CommandType | `${CommandType}.${string}`): Goal | undefined {
  const commands = samplesOf(sandbox, block);
  const refuses = ({ traits, region, veto }: Influence): boolean => {
    if (region?.kind !== 'activity') return !!traits?.blocks?.includes(block);
    // An activity that cannot be cancelled blocks every other activity, but not itself.
    const isBinding = block === 'begin' && (traits as ActivityRules).mayCancel === false;
    const hasOther = commands.some((it) => it.type !== 'begin' || it.activity !== veto.reason);
    return hasOther && (isBinding || !!traits?.blocks?.includes(block));
  };
  const obstacles = ({ situation }: State): Influence[] =>
    situation.influences.filter((it) => refuses(it) && !isLock(sandbox, it));
  const isMet = (_: Sandbox, state: State): boolean => is(state, 'life.alive') && obstacles(state).length === 0;
  return commands.length > 0 ? { kind: 'blocked', lost: { name: block, commands }, isMet, obstacles } : undefined;
}

/** None if the rules have no use for such a command, as for `act` where there are no actions. */
function samplesOf({ rules, links }: Sandbox, block: string): CheckedCommand[] {
  const type = block.split('.')[0] as CommandType;
  if (!rules.refusedWhile.has(type)) return [];
  const moves = links.parts
    .flatMap(({ fineMoves }) => fineMoves.filter((it) => it.type !== 'news'))
    .filter((it) => isBlockedBy(rules, it, block) && !commandOfType(type).isAlwaysOk?.(it));
  if (moves.length > 0) return moves;
  const stat = Object.entries(rules.settings.stats).find(([, base]) => typeof base === 'number');
  try {
    const fields = type === 'setStat' ? { stat: stat?.[0], value: stat?.[1] } : FIELDS[type];
    return [checkCommand(rules, { type, ...fields })];
  } catch {
    return [];
  }
}

/** Finds the active effects, modifiers and user-defined states that grant one of the tags. Built-in states have other goals. */
function refusersOf({ links }: Sandbox, tags: readonly string[]): Goal['obstacles'] | undefined {
  if (
    links.granting(tags).every(({ isBuiltIn }) => isBuiltIn) &&
    !tags.some((tag) => links.script.expand([`tag:${tag}`]).size > 1)
  )
    return undefined;
  return ({ situation }) =>
    situation.influences.filter(
      (it) => it.region?.kind !== 'builtIn' && it.veto.source !== 'timer' && it.tags.some((tag) => tags.includes(tag)),
    );
}

function conditionsOf(
  { links }: Sandbox,
  path: Path,
  requires: Condition | undefined,
  hasStrictCosts: boolean,
): NonNullable<Goal['conditions']> {
  const reads = [...links.script.readBy(requires, [...path, 'requires']), ...links.script.readAt([...path, 'costs'])];
  const of = links.behind(holderOf(path))[0] as Part;
  // The needs that it pays from, and whatever scales its costs, are among the action's sources.
  return { of, read: [...links.behind(...reads), ...(hasStrictCosts ? links.sourcesOf(of, true) : [])] };
}

/** For an action with conditions of its own. Whatever refuses every action has other goals. */
function actionGoal(sandbox: Sandbox, action: string): Goal | undefined {
  const { rules } = sandbox;
  const { refusedWhen = [], requires, needsHelp } = rules.settings.actions[action] ?? {};
  const refusers = refusersOf(sandbox, refusedWhen);
  if (needsHelp || !isOwnAction(rules, action) || !(refusers || hasConditions(rules, action))) return undefined;
  const obstacles = refusers ?? (() => []);
  return {
    kind: 'blocked',
    lost: { name: `act.${action}`, commands: [{ type: 'act', action }] },
    conditions: conditionsOf(sandbox, ['actions', action], requires, strictCostsOf(rules, action).length > 0),
    isMet: (_, state) =>
      is(state, 'life.alive') && unmetConditionsOf(state, action).length + obstacles(state).length === 0,
    obstacles,
  };
}

/** For the actor's side of an activity with conditions of its own. */
function activityGoal(sandbox: Sandbox, name: string, rules: ActivityRules): Goal | undefined {
  const refusers = refusersOf(sandbox, rules.interruptedBy);
  if (rules.needsHelp || !(refusers || rules.requires !== undefined)) return undefined;
  const obstacles = refusers ?? (() => []);
  const isUnmet = (state: State): boolean => actorObjections(state, name).some(({ reason }) => reason === 'unmet');
  return {
    kind: 'blocked',
    lost: { name: `begin.${name}`, commands: [beginOf(name, rules)] },
    conditions: conditionsOf(sandbox, ['activities', name], rules.requires, false),
    isMet: (_, state) => is(state, 'life.alive') && !isUnmet(state) && obstacles(state).length === 0,
    obstacles,
  };
}
