import { type ErrorCode, logError, type Path, quote, VitalchartError } from '../machines/engine/basics/error.js';
import { expectName } from '../machines/engine/basics/nearest.js';
import { text, validate } from '../machines/engine/basics/validate.js';
import type { CompiledRules } from '../machines/engine/compiled-rules.js';
import type { Settings } from '../machines/engine/specs.js';
import { Machine, type MachineOptions } from '../machines/machine/machine.js';
import { standaloneHost } from '../machines/machine/standalone-host.js';
import { changesOf, type RulesInput } from '../machines/rules/resolve.js';
import { resolveShared } from '../machines/rules/shared.js';
import { namesOf } from '../machines/schema/rule-names.js';

export type Profiles = Readonly<Record<string, RulesInput>>;
type Options = Omit<MachineOptions, 'host'>;

const HOST = standaloneHost([], logError);
const usualMachines = new WeakMap<Settings, Machine>();

/** Worlds with the same resolved rules, such as the rooms of one game, share a machine and its tables. */
function machineOf(rules: Settings, options: Options): Machine {
  const isUsual = options.interpreter === 'table' && !options.provided;
  const machine = (isUsual && usualMachines.get(rules)) || new Machine(rules, { ...options, host: HOST });
  if (isUsual) usualMachines.set(rules, machine);
  return machine;
}

/** A world's rules and profiles, with one machine for each. */
export class MachinesByProfile {
  readonly rules: Settings;
  /** The world's own first. */
  readonly compiled: readonly CompiledRules[];
  /** In a strict world, every tag that it has ever had: a retune must not make the host's code start to throw. */
  readonly knownTags: ReadonlySet<string> | undefined;
  /** Each profile as changes to the world's rules, or else as its own rules on their own tick. */
  readonly #profiles: Record<string, RulesInput | Settings> = Object.create(null);
  readonly #options: Options;
  readonly #machines = new Map<string | null, Machine>();

  constructor(
    rules: RulesInput | undefined,
    profiles: Readonly<Record<string, RulesInput | Settings>>,
    options: Options,
    earlierTags?: Iterable<string>,
  ) {
    this.rules = resolveShared(undefined, rules);
    this.#options = options;
    const { tick } = this.rules;
    this.#machines.set(null, machineOf(this.rules, options));
    for (const [name, input] of Object.entries(profiles)) {
      const own = resolveNamed(this.rules, name, input);
      const changes = changesOf(input);
      // A copy, since the caller may change its object before the next retune.
      this.#profiles[name] = changes ? JSON.parse(JSON.stringify(changes)) : own;
      this.#machines.set(name, machineOf(own.tick === tick ? own : Object.freeze({ ...own, tick }), options));
    }
    this.compiled = [...this.#machines.values()].map((machine) => machine.rules);
    this.knownTags = earlierTags && new Set([...earlierTags, ...this.all.flatMap((it) => namesOf(it).tag)]);
  }

  get all(): Settings[] {
    return this.compiled.map(({ settings }) => settings);
  }

  /** The same world under other rules. Unless profiles are given, the old ones stay, and those that extend the world's rules follow them. */
  retuned(rules: RulesInput, profiles: Profiles | undefined): MachinesByProfile {
    return new MachinesByProfile(rules, profiles ?? this.#profiles, this.#options, this.knownTags);
  }

  get profileNames(): string[] {
    return Object.keys(this.#profiles);
  }

  has(profile: string | null): boolean {
    return this.#machines.has(profile);
  }

  /** Throws, with this code and path, if there is no such profile. */
  machineFor(profile: string | null, code: ErrorCode, path: Path = ['profile']): Machine {
    if (profile !== null) expectName(code, 'profile', this.#profiles, path, profile);
    return this.#machines.get(profile) as Machine;
  }
}

function resolveNamed(world: Settings, name: string, input: RulesInput | Settings): Settings {
  validate(text, name, 'invalidArgument', ['profiles', name]);
  try {
    return resolveShared(world, input);
  } catch (error) {
    if (!(error instanceof VitalchartError)) throw error;
    throw new VitalchartError(error.code, `Profile ${quote(name)}: ${error.message}`, {
      path: ['profiles', name, ...error.path],
    });
  }
}
