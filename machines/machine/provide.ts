/** Checks the guards and actions that a user puts in place of the chart's own. */

import * as z from 'zod';
import { invalid, type Path, quote } from '../engine/basics/error.js';
import { expectName, unknownName } from '../engine/basics/nearest.js';
import { isRecord } from '../engine/basics/own.js';
import { callback, validate } from '../engine/basics/validate.js';
import type { Settings } from '../engine/specs.js';
import { ARRIVE, RUN_COMMAND } from '../engine/stepping/chart.js';
import { mayGuardOf } from '../engine/stepping/decision.js';
import { type Implementations, implementationsOf } from '../engine/stepping/implementations.js';
import { creatorOf, guardsInside } from '../engine/stepping/xstate-internals.js';
import { compileRules, resolveSettings } from '../rules/resolve.js';
import { COMMAND_TYPES } from '../schema/command-table.js';
import { presetNames } from '../schema/preset-names.js';

/** What `machine.provide` takes, by name. */
export interface Provided {
  readonly guards?: Readonly<Record<string, unknown>> | undefined;
  readonly actions?: Readonly<Record<string, unknown>> | undefined;
  readonly delays?: Readonly<Record<string, unknown>> | undefined;
}

const isGuard = (it: unknown): boolean => typeof it === 'function' || typeof (isRecord(it) ? it.type : it) === 'string';
const providedSchema = z.strictObject({
  guards: z.record(z.string(), z.custom(isGuard, "expected a function, or a guard's name")).optional(),
  actions: z.record(z.string(), callback).optional(),
  delays: z.record(z.string(), z.unknown()).optional(),
  actors: z.custom((it) => isRecord(it) && Object.keys(it).length === 0, 'a character has no child actors').optional(),
});

function refuse(path: Path, problem: string): never {
  throw invalid('invalidArgument', ['provide', ...path], problem);
}

export function parseProvided(input: unknown): Provided {
  return validate(providedSchema, input, 'invalidArgument', ['provide']);
}

/** Both together, without the entries that are the chart's own, which `useMachine` passes back. */
export function withProvided(implementations: Implementations, old: Provided, added: Provided): Provided {
  const merged = (kind: keyof Provided, builtIn: Record<string, unknown> = {}): Record<string, unknown> =>
    Object.fromEntries(Object.entries({ ...old[kind], ...added[kind] }).filter(([name, it]) => it !== builtIn[name]));
  return {
    guards: merged('guards', implementations.guards),
    actions: merged('actions', implementations.actions),
    delays: merged('delays'),
  };
}

/** Throws on whatever would do nothing, or fail later. The names of a system that is off are allowed. */
export function checkProvided(rules: readonly Settings[], { guards = {}, actions = {} }: Provided): void {
  const all = [...rules, ...presetNames.map((name) => resolveSettings(name))].map(compileRules).map(implementationsOf);
  const namesOf = (kind: 'guards' | 'actions'): Set<string> =>
    new Set(all.flatMap((implementations) => Object.keys(implementations[kind])));
  const [guardNames, actionNames] = [namesOf('guards'), namesOf('actions')];
  // No preset has activities.
  for (const type of COMMAND_TYPES) guardNames.add(mayGuardOf(type));
  const used = new Set<string>();
  const follow = (guard: unknown, trail: readonly string[]): void => {
    const name = isRecord(guard) ? guard.type : guard;
    if (typeof name !== 'string') {
      for (const part of guardsInside(guard)) follow(part, trail);
      return;
    }
    const path = ['guards', trail[0] as string];
    if (trail.includes(name)) refuse(path, `${quote(name)} refers to itself; to add a veto, use a plugin`);
    used.add(name);
    if (Object.hasOwn(guards, name)) follow(guards[name], [...trail, name]);
    else if (!guardNames.has(name)) refuse(path, unknownName('guard', name, guardNames));
  };
  for (const [name, guard] of Object.entries(guards)) follow(guard, [name]);
  for (const [name, action] of Object.entries(actions)) {
    if (name === RUN_COMMAND || name === ARRIVE) refuse(['actions', name], 'cannot be replaced');
    if (/Child$/.test(creatorOf(action) ?? '')) refuse(['actions', name], 'a character has no child actors');
  }
  // Which names an `enqueueActions` uses cannot be known until it runs.
  if (Object.values(actions).some((action) => creatorOf(action) === 'xstate.enqueueActions')) return;
  for (const name of Object.keys(guards))
    if (!used.has(name)) expectName('invalidArgument', 'guard', guardNames, ['provide', 'guards', name], name);
  for (const name of Object.keys(actions))
    expectName('invalidArgument', 'action', actionNames, ['provide', 'actions', name], name);
}
