import { asyncScheduler, type SchedulerLike, type Subscription } from 'rxjs';
import * as z from 'zod';
import { invalid, quote, VitalchartError } from '../machines/engine/basics/error.js';
import { isRecord } from '../machines/engine/basics/own.js';
import { callback, compiledOnUse, milliseconds, text, validate } from '../machines/engine/basics/validate.js';
import { SIGNED } from '../machines/engine/evaluate.js';
import { seedSchema } from '../machines/machine/machine.js';
import { parseSave } from '../machines/machine/parse-save.js';
import { checkProvided, parseProvided } from '../machines/machine/provide.js';
import type { RulesInput } from '../machines/rules/resolve.js';
import type { Rules } from '../machines/schema/schema.js';
import type { WorldNames } from '../machines/typed/names-of.js';
import { runLoop } from './loop.js';
import { MachinesByProfile } from './machines-by-profile.js';
import { worldRuntimes } from './scenario-hooks.js';
import type { RulesWithoutStamina, StrictOptions, StrictWorld, WorldWithoutStamina } from './strict-world.js';
import type { World, WorldOptions } from './world.js';
import { WorldRuntime } from './world-runtime.js';

const profiles = z.custom(isRecord, 'expected an object').optional();
const worldOptions = z.strictObject({
  rules: z.unknown().optional(),
  profiles,
  strict: z.boolean().optional(),
  seed: seedSchema.optional(),
  plugins: z.array(z.unknown()).optional(),
  probes: z.strictObject({ seen: callback.optional(), stuck: callback.optional() }).optional(),
  delivery: z.enum(['due', 'everyTick']).optional(),
  interpreter: z.enum(['table', 'xstate']).optional(),
  provide: z.unknown().optional(),
});
const retuneOptions = z.strictObject({ profiles });
const spawnOptions = compiledOnUse(
  z.strictObject({
    save: z.unknown().optional(),
    profile: text.nullable().optional(),
    team: text.nullable().optional(),
    max: z.record(z.string(), z.number().min(-1e12).max(1e12)).optional(),
    stats: z.record(z.string(), z.number().min(SIGNED[0]).max(SIGNED[1])).optional(),
    awayMs: milliseconds.optional(),
  }),
);
const scale = z.number().min(0).max(1000);

/**
 * Makes a world in which a mistyped name does not compile, and an unknown tag throws.
 *
 * @example
 * const world = createWorld({ rules: defineRules({ extends: 'roleplay', flags: ['onDuty'] }), strict: true });
 * world.spawn('ada').is('onDuty');
 */
export function createWorld<
  const Input extends RulesInput = 'default',
  const Profiles extends Readonly<Record<string, RulesInput>> = Record<never, never>,
>(
  options: { rules?: Input; profiles?: Profiles } & NoInfer<StrictOptions<Input, Profiles>>,
): StrictWorld<WorldNames<Input, Profiles>, keyof Profiles & string>;
/** Makes a world whose rules plainly have no stamina, so that reading that gauge does not compile. */
export function createWorld(
  options: WorldOptions & { rules: RulesWithoutStamina; profiles?: undefined },
): WorldWithoutStamina;
/**
 * Makes a world. It starts no timer: call `advance` from your own loop, or `run()`.
 *
 * @example
 * const world = createWorld({ rules: 'roleplay' });
 * const ada = world.spawn('ada');
 * ada.request({ type: 'move', gait: 'sprint' });
 * world.advance(30_000);
 * ada.is('exhausted'); // true
 */
export function createWorld(options?: WorldOptions): World;
export function createWorld(options: WorldOptions = {}): World {
  validate(worldOptions, options, 'invalidArgument');
  const { seed = 0, probes = {}, plugins = [], interpreter = 'table' } = options;
  const provided = options.provide === undefined ? undefined : parseProvided(options.provide);
  const knownTags = options.strict ? [] : undefined;
  const machines = new MachinesByProfile(options.rules, options.profiles ?? {}, { interpreter, provided }, knownTags);
  if (provided) checkProvided(machines.all, provided);
  const runtime = new WorldRuntime(machines, seed, probes, options.delivery === 'everyTick');
  const { outbox, spots } = runtime;
  for (const plugin of plugins) runtime.gates.add(plugin);
  let loop: Subscription | undefined;
  let timeScale = 1;
  let isDisposed = false;

  function expectUsable(call: string): void {
    if (isDisposed) throw new VitalchartError('misuse', `${call} cannot be called on a world that has been disposed`);
    outbox.expectIdle(call);
  }

  const world: World = {
    get rules() {
      return runtime.machines.rules as Rules;
    },
    get now() {
      return runtime.now;
    },
    get characters() {
      return runtime.characters;
    },
    get timeScale() {
      return timeScale;
    },
    set timeScale(value) {
      validate(scale, value, 'invalidArgument', ['timeScale']);
      runtime.catchUp?.();
      timeScale = value;
    },
    get isRunning() {
      return loop !== undefined && !loop.closed;
    },
    spots: {
      add: (spot) => spots.add(spot, runtime.machines.all),
      remove: (id) => runtime.removeSpot(id),
      get: (id) => spots.get(id),
      occupants: (id) => spots.occupants(id),
      get all() {
        return spots.all;
      },
    },

    spawn(id, given = {}) {
      // Time that passed before it joined is not the character's.
      runtime.catchUp?.();
      expectUsable('spawn');
      validate(text, id, 'invalidArgument', ['id']);
      const { save: unchecked, profile: named, ...more } = validate(spawnOptions(), given, 'invalidArgument');
      if (runtime.members.has(id)) throw invalid('invalidArgument', ['id'], `${quote(id)} is already in the world`);
      const save = unchecked === undefined ? undefined : parseSave(unchecked);
      const profile = named === undefined ? (save?.profile ?? null) : named;
      const machine = runtime.machines.machineFor(profile, named === undefined ? 'invalidSave' : 'invalidArgument');
      return runtime.spawn(id, profile, machine, { ...more, save, offset: runtime.offset });
    },
    despawn: (id) => runtime.despawn(id),
    get: (id) => runtime.members.get(id)?.character,
    use: (plugin) => runtime.gates.add(plugin),
    retune(rules, given = {}) {
      runtime.catchUp?.();
      expectUsable('retune');
      validate(retuneOptions, given, 'invalidArgument');
      if (rules === undefined)
        throw invalid('invalidRules', [], "expected a preset's name or an object, got undefined");
      runtime.retune(runtime.machines.retuned(rules, given.profiles));
    },

    advance(ms) {
      expectUsable('advance');
      validate(milliseconds, ms, 'invalidArgument', ['ms']);
      if (runtime.isAdvancing || outbox.isDelivering)
        throw new VitalchartError('misuse', 'advance cannot be called from a listener');
      runtime.advance(ms);
    },
    run(scheduler: SchedulerLike = asyncScheduler) {
      expectUsable('run');
      if (loop && !loop.closed) throw new VitalchartError('misuse', 'The world is already running');
      if (typeof scheduler?.now !== 'function')
        throw invalid('invalidArgument', ['scheduler'], 'expected an RxJS scheduler');
      loop = runLoop(runtime, scheduler, () => timeScale);
      return loop;
    },
    nextDue: () => runtime.nextDueAt - runtime.now - runtime.offset,
    stats: () => ({ characters: runtime.members.size, ...runtime.counters }),
    dispose() {
      if (isDisposed) return;
      expectUsable('dispose');
      isDisposed = true;
      loop?.unsubscribe();
      runtime.close();
    },

    cues$: runtime.cues.observable,
    errors$: outbox.errors.observable,
    ticks$: runtime.ticks.observable,
    seconds$: runtime.seconds.observable,
    spawns$: runtime.spawns.observable,
    despawns$: runtime.despawns.observable,
    retunes$: runtime.retunes.observable,
  };
  worldRuntimes.set(world, runtime);
  return world;
}
