import { NONE } from '../engine/basics/entries.js';
import { blame, invalid, quote, VitalchartError } from '../engine/basics/error.js';
import { text } from '../engine/basics/kinds.js';
import { unknownName } from '../engine/basics/nearest.js';
import { isRecord } from '../engine/basics/own.js';
import { readValue } from '../engine/basics/read-fields.js';
import type { GatePhase } from '../engine/host.js';
import { COMMAND_TYPES } from '../schema/command-table.js';
import type { CheckedCommand, CommandType, Veto } from '../types/commands.js';
import type { CharacterReader } from './reader.js';

/** Why a gate is being asked. */
export interface GateInfo {
  readonly phase: GatePhase;
  /** True for `can()`: nothing will happen, whatever the answer. */
  readonly dryRun: boolean;
}

/** Vetoes by returning a reason, or false. Nothing, or true, means no objection. It must answer at once. */
export type Gate<T extends CommandType = CommandType> = (
  character: CharacterReader,
  command: Readonly<CheckedCommand<T>>,
  info: GateInfo,
  // biome-ignore lint/suspicious/noConfusingVoidType: a gate that only watches returns nothing
) => string | boolean | null | undefined | void;

/**
 * Joins the gates of any commands. A plugin can only say no.
 *
 * @example
 * world.use({ name: 'taser', gates: { recapacitate: (character) => (character.is('tased') ? 'tased' : undefined) } });
 */
export interface Plugin {
  /** The `source` of its vetoes. */
  readonly name: string;
  readonly gates?: { readonly [T in CommandType]?: Gate<T> };
}

interface Member {
  readonly source: string;
  readonly gate: Gate;
}

/** The plugins of one world or machine, by the gate that they have joined. */
export class Gates {
  readonly #members = new Map<string, readonly Member[]>();
  readonly #report: (error: VitalchartError) => void;

  constructor(report: (error: VitalchartError) => void) {
    this.#report = report;
  }

  /** Returns a function that removes the plugin again. */
  add(plugin: Plugin): () => void {
    const joined = membersOf(plugin);
    for (const [type, member] of joined) this.#members.set(type, [...(this.#members.get(type) ?? []), member]);
    return () => {
      for (const [type, member] of joined) {
        const others = this.#members.get(type)?.filter((other) => other !== member) ?? [];
        if (others.length > 0) this.#members.set(type, others);
        else this.#members.delete(type);
      }
    };
  }

  isJoined(type: CommandType): boolean {
    return this.#members.has(type);
  }

  ask(character: CharacterReader, command: CheckedCommand, info: GateInfo): readonly Veto[] {
    // The command is already validated, so a gate must not be able to change it.
    for (const field of Object.values(Object.freeze(command))) Object.freeze(field);
    Object.freeze(info);
    const vetoes: Veto[] = [];
    for (const { source, gate } of this.#members.get(command.type) ?? NONE) {
      try {
        const reason = reasonIn(gate(character, command, info));
        if (reason !== undefined) vetoes.push({ source, reason });
      } catch (error) {
        vetoes.push({ source, reason: 'error' });
        this.#report(
          blame(
            'plugin',
            `The ${command.type} gate of plugin ${quote(source)} failed for ${quote(character.id)}`,
            error,
          ),
        );
      }
    }
    return vetoes;
  }
}

function reasonIn(answer: unknown): string | undefined {
  if (answer === undefined || answer === null || answer === true) return undefined;
  if (answer === false || typeof answer === 'string') return answer || 'vetoed';
  refusePromise(answer);
  throw new VitalchartError('misuse', `it returned ${quote(answer)}, not a reason, a boolean or nothing`);
}

/** Throws if a callback that must answer at once gave a promise. */
export function refusePromise(answer: unknown): void {
  if (!isRecord(answer) || typeof answer.then !== 'function') return;
  // Its rejection would otherwise end the process.
  Promise.resolve(answer).catch(() => {});
  throw new VitalchartError('misuse', 'it returned a promise, but must answer at once');
}

function membersOf(plugin: Plugin): [string, Member][] {
  if (!isRecord(plugin)) throw invalid('invalidArgument', ['plugin'], `expected an object, got ${quote(plugin)}`);
  const source = readValue(text, plugin.name, 'invalidArgument', ['plugin', 'name']) as string;
  const { gates = {} } = plugin;
  if (!isRecord(gates))
    throw invalid('invalidArgument', ['plugin', 'gates'], `expected an object, got ${quote(gates)}`);
  const given = Object.entries<unknown>(gates).filter(([, gate]) => gate !== undefined);
  return given.map(([type, gate]) => {
    const path = ['plugin', 'gates', type];
    if (!COMMAND_TYPES.includes(type as CommandType))
      throw invalid('invalidArgument', path, unknownName('gate', type, COMMAND_TYPES));
    if (typeof gate !== 'function') throw invalid('invalidArgument', path, `expected a function, got ${quote(gate)}`);
    return [type, { source, gate: gate.bind(gates) as Gate }];
  });
}
