/** Checks a whole scenario before any of it is played. */

import { type Path, quote, type VitalchartError } from '../../../machines/engine/basics/error.js';
import { validate } from '../../../machines/engine/basics/validate.js';
import { type RulesInput, resolveProfile, resolveRules } from '../../../machines/rules/resolve.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { createWorld, type SpawnOptions, type Spot, type World } from '../../index.js';
import { type CheckedStep, Rehearsal, rehearseSpot } from './rehearsal.js';
import { characterSchema, readAs, SCENARIO_LIMITS, scenarioSchema } from './schema.js';
import { pathOfStep, unroll } from './unroll.js';
import { demand, within } from './within.js';

/** A scenario with its defaults filled in, its rules resolved and its times in milliseconds. */
export interface CheckedScenario {
  about: string | undefined;
  rules: Rules;
  profiles: Record<string, Rules>;
  seed: number | string;
  spots: Spot[];
  characters: CheckedCharacter[];
  steps: CheckedStep[];
  /** The game time that it plays if no `until` has to wait. */
  leastMs: number;
}

type CheckedCharacter = SpawnOptions & { id: string; resume?: boolean };

/** Throws a `VitalchartError` whose path leads from the top of the scenario to the first field at fault. */
export function checkScenario(input: unknown): CheckedScenario {
  const fields = validate(scenarioSchema, input, 'invalidScenario');
  const { about, seed = 1 } = fields;
  const rules = within(['rules'], () => resolveRules(fields.rules as RulesInput));
  const given = Object.entries(fields.profiles ?? {});
  demand(
    given.length <= SCENARIO_LIMITS.profiles,
    ['profiles'],
    `has more than the limit of ${SCENARIO_LIMITS.profiles}`,
  );
  const profiles = Object.fromEntries(
    given.map(([name, profile]) => [
      name,
      within(['profiles', name], () => resolveProfile(rules, profile as RulesInput) as Rules),
    ]),
  );

  // A world validates saves, spots and commands, so they are tried on one in which no time passes.
  const world = within([], () => createWorld({ rules, profiles, seed }));
  try {
    const spots = (fields.spots ?? []).map((item, index) => within(['spots', index], () => rehearseSpot(world, item)));
    const characters = (fields.characters ?? ['ada']).map((item, index) =>
      within(['characters', index], () => rehearseSpawn(world, item)),
    );
    const rehearsal = new Rehearsal(world, [rules, ...Object.values(profiles)]);
    const steps = Array.from(unroll(fields.steps), (turn) =>
      within(pathOfStep(turn.place), () => rehearsal.step(turn)),
    );
    return { about, rules, profiles, seed, spots, characters, steps, leastMs: rehearsal.leastMs };
  } finally {
    world.dispose();
  }
}

function rehearseSpawn(world: World, item: unknown): CheckedCharacter {
  const { id, max, stats, resume, ...rest } = validate(characterSchema, item, 'invalidScenario');
  demand(!world.get(id), ['id'], `${quote(id)} is listed twice`);
  const isSaveAlone = rest.save !== undefined && [max, stats, rest.profile, rest.team].every((it) => it === undefined);
  demand(!resume || isSaveAlone, ['resume'], 'needs a `save`, and no `profile`, `team`, `max` or `stats`');
  const numbers = (given: object): object =>
    Object.fromEntries(Object.entries(given).map(([name, value]) => [name, readAs('number', value)]));
  const options = {
    ...rest,
    ...(max && { max: numbers(max) }),
    ...(stats && { stats: numbers(stats) }),
  } as SpawnOptions;
  const reroot = ({ code, path }: VitalchartError): Path => (code === 'invalidSave' ? ['save', ...path] : path);
  within([], () => world.spawn(id, options), reroot);
  return { id, ...options, ...(resume && { resume }) };
}
