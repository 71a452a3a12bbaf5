/** Turns a journal's entries into a scenario in which vetoes and stand-ins play the rest of the world. */

import { LIMITS } from '../../machines/engine/basics/limits.js';
import type { Spot, StandIn } from '../../machines/engine/host.js';
import { compactRules } from '../../machines/rules/compact.js';
import type { Scenario, ScenarioStep } from '../../machines/scenario.js';
import type { Rules } from '../../machines/schema/schema.js';
import type { CheckedCommand, CommandType } from '../../machines/types/commands.js';
import type { View } from '../../machines/types/view.js';
import type { Answer, Entry, Segment } from './entry.js';

export function scenarioOf(
  settings: Rules,
  { save, spot, entries }: Omit<Segment, 'cues'>,
  end: { view: View; offset: number },
): Scenario {
  const writer = new StepWriter(save.age, save.offset, settings.tick, spot);
  for (const entry of entries) writer.add(entry);
  writer.step(end.view.age + end.offset, { about: 'The view when the journal was exported', expect: { ...end.view } });
  const rules = compactRules(settings);
  return {
    about: `The journal of ${save.id}, from age ${save.age} ms to ${end.view.age} ms`,
    rules,
    ...(save.profile !== null && { profiles: { [save.profile]: rules } }),
    ...(spot && { spots: [spot] }),
    characters: [{ id: save.id, resume: true, save }],
    steps: writer.steps,
  };
}

/** Writes steps, and remembers what they have set up, so that only changes are written. */
class StepWriter {
  readonly steps: ScenarioStep[] = [];
  readonly #startAge: number;
  readonly #tick: number;
  readonly #spots = new Map<string, Spot>();
  /** As JSON, by gate and by id. */
  readonly #vetoes = new Map<CommandType, string>();
  readonly #standIns = new Map<string, string>();
  #atMs: number;

  constructor(startAge: number, offset: number, tick: number, spot: Spot | null) {
    this.#startAge = startAge;
    this.#atMs = offset;
    this.#tick = tick;
    if (spot) this.#spots.set(spot.id, spot);
  }

  step(age: number, step: ScenarioStep): void {
    this.#atMs = Math.max(this.#atMs, age - this.#startAge);
    this.steps.push({ at: this.#atMs, ...step });
  }

  add(entry: Entry): void {
    const { occasion, age, offset, others, isWithTick } = entry;
    // The answers that a tick gets must be set up before it.
    const at = occasion.type === 'tick' || isWithTick ? age - this.#tick : age + offset;
    for (const other of others) this.#standIn(at, other);
    const answers = entry.answers.map((answer) =>
      entry.isOccupied && answer.gate === 'hide' ? { ...answer, reasons: ['occupied', ...answer.reasons] } : answer,
    );
    for (const gate of new Set(answers.map(({ gate }) => gate))) {
      const atGate = answers.filter((answer) => answer.gate === gate);
      this.#answer(at, gate, atGate);
    }
    const when = isWithTick && { withTick: true };
    if (occasion.type === 'spotRemoved') this.#place(at, occasion.spot, undefined);
    else if (occasion.type === 'news') this.step(at, { news: occasion.news, ...when });
    else if (occasion.type === 'delivery') this.step(at, { delivery: occasion.delivery, ...when });
    else if (occasion.type !== 'tick') this.#command(at, occasion.type, occasion.command, entry);
  }

  #command(at: number, origin: 'send' | 'request', command: CheckedCommand, { spot, verdict }: Entry): void {
    if (command.type === 'hide') this.#place(at, command.spot, spot);
    if (verdict?.ok === false) {
      this.step(at, { [origin]: command, refused: verdict.vetoes[0]?.reason.slice(0, LIMITS.text) ?? true });
      return;
    }
    const { ok: _, ...outcome } = verdict ?? { ok: true };
    this.step(at, { [origin]: command, ok: Object.keys(outcome).length > 0 ? outcome : true });
  }

  #place(at: number, id: string, spot: Spot | undefined): void {
    if (this.#spots.get(id) === spot) return;
    if (this.#spots.delete(id)) this.step(at, { removeSpot: id });
    if (!spot) return;
    this.#spots.set(id, spot);
    this.step(at, { addSpot: spot });
  }

  #standIn(at: number, { outgoing = 1, ...others }: StandIn): void {
    const standIn = { ...others, ...(outgoing !== 1 && { outgoing }) };
    const text = JSON.stringify(standIn);
    if (this.#standIns.get(standIn.id) !== text) this.step(at, { standIn });
    this.#standIns.set(standIn.id, text);
  }

  /** One step can ask a gate twice, as an action of no length starts and completes. Only then do phases matter. */
  #answer(at: number, gate: CommandType, answers: readonly Answer[]): void {
    const isAlike = new Set(answers.map(({ reasons }) => JSON.stringify(reasons))).size === 1;
    const vetoes = (isAlike ? answers.slice(0, 1) : answers).flatMap(({ phase, reasons }) =>
      reasons.slice(0, 1).map((reason) => ({ gate, reason: reason.slice(0, LIMITS.text), ...(!isAlike && { phase }) })),
    );
    const [standing, wanted] = [this.#vetoes.get(gate) ?? '[]', JSON.stringify(vetoes)];
    if (standing === wanted) return;
    if (standing !== '[]') this.step(at, { lift: gate });
    for (const veto of vetoes) this.step(at, { veto });
    this.#vetoes.set(gate, wanted);
  }
}
