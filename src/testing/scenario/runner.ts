import { notifyCharacter, resumeCharacter, setStandIn } from '../../../actors/scenario-hooks.js';
import { quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import type { Delivery } from '../../../machines/engine/host.js';
import type { Character, Command, Cue, GateInfo, Save, Verdict, View, World } from '../../index.js';
import type { CheckedScenario } from './check.js';
import { byPath, meets } from './expectation.js';
import { Judge } from './judge.js';
import { Recorder } from './recorder.js';
import type { CheckedStep } from './rehearsal.js';
import { StepClock, spanMs } from './step-clock.js';
import type { Reading, ScenarioResult, StepPlace } from './timeline.js';
import { pathOfStep } from './unroll.js';
import { demand } from './within.js';

/** The most ticks after which `until` looks at a view, in one scenario. */
const MAX_LOOKS = 1_000_000;

type Until = NonNullable<CheckedStep['until']>;

interface Wait extends Until {
  place: StepPlace;
  endMs: number;
}

/** An `until` that is `failed` ends play, since later steps would count on it. `cutShort`: a wait around it is over. */
type End = 'done' | 'failed' | 'cutShort';

/** Plays the steps of one checked scenario. */
export class ScenarioRunner {
  readonly #world: World;
  readonly #scenario: CheckedScenario;
  readonly #recorder: Recorder;
  readonly #clock = new StepClock();
  readonly #judge: Judge;
  readonly #errors: Error[] = [];
  readonly #cues: Map<string, Cue[]>;
  readonly #away = new Map<string, { save: Save; view: View }>();
  #vetoes: { gate: string; who: string | undefined; remove: () => void }[] = [];
  #vetoesMade = 0;
  /** The waits that are under way, from the outside in. */
  readonly #waits: Wait[] = [];
  #looks = 0;

  constructor(world: World, scenario: CheckedScenario, sampleEveryMs?: number, onReading?: (reading: Reading) => void) {
    const ids = scenario.characters.map(({ id }) => id);
    this.#world = world;
    this.#scenario = scenario;
    this.#recorder = new Recorder(world, ids, sampleEveryMs, !onReading);
    this.#judge = new Judge(this.#recorder, onReading);
    this.#cues = new Map(ids.map((id) => [id, []]));
  }

  play(): ScenarioResult {
    const { spots, characters, steps } = this.#scenario;
    this.#world.errors$.subscribe((error) => this.#errors.push(error));
    this.#world.cues$.subscribe((cue) => this.#cues.get(cue.id)?.push(cue));
    for (const spot of spots) this.#world.spots.add(spot);
    for (const { id, resume, ...options } of characters) {
      const { save } = options;
      const character = resume && save ? resumeCharacter(this.#world, id, save) : this.#world.spawn(id, options);
      this.#recorder.note({ type: 'spawn', states: { ...character.view().states } }, id);
      this.#recorder.watch(id);
    }
    this.#world.cues$.subscribe((cue) => this.#recorder.hear(cue));
    this.#playAll(steps);
    this.#recorder.finish();
    const views = characters.map(({ id }) => this.#away.get(id)?.view ?? this.#character(id).view());
    const { nowMs: durationMs } = this.#recorder;
    // A copy, since closing the world ends casts and auras, which is no part of the play.
    const timeline = [...this.#recorder.timeline];
    const { checks, failures } = this.#judge;
    return { passed: failures.length === 0, durationMs, checks, failures, timeline, views };
  }

  #playAll(steps: readonly CheckedStep[]): End {
    let end: End = 'done';
    for (let index = 0; index < steps.length && end === 'done'; ) {
      const step = steps[index++] as CheckedStep;
      const start = index;
      while (step.until && depthOf(steps[index]) > depthOf(step)) index++;
      end = this.#play(step, steps.slice(start, index));
    }
    return end;
  }

  /** The keys of a step act in this order, whatever their order in the file. `round` is what its `until` repeats. */
  #play(step: CheckedStep, round: readonly CheckedStep[]): End {
    const { who, place } = step;
    this.#recorder.step = place.step;
    const { nowMs } = this.#recorder;
    const dueMs = this.#clock.begin(step, place, nowMs);
    if (!this.#passTime(dueMs, place)) return 'cutShort';
    if (dueMs < nowMs) this.#judge.check(step, false, { check: 'at', expected: dueMs, actual: nowMs });
    if (step.rejoin) this.#rejoin(who, step.awayMs ?? 0);
    if (step.relog) this.#relog(who);
    if (step.leave) this.#leave(who);
    this.#arrange(step);
    if (step.command) this.#command(step, step.command);
    this.#recorder.noteStats();
    const end = step.until ? this.#wait(step, step.until, round) : 'done';
    if (end === 'done') {
      if (step.expect) this.#judge.values(step, 'expect', step.expect, this.#character(who).view());
      if (step.cued) this.#judge.cues(step, step.cued, this.#cues.get(who) ?? []);
    }
    // A gate that throws when retried does so every second; once is enough to report.
    const messages = new Set(this.#errors.splice(0).map(({ message }) => message));
    for (const actual of messages) this.#judge.check(step, false, { check: 'error', expected: null, actual });
    this.#recorder.checkLength(place);
    return end;
  }

  /** What a step does to the world round the characters. */
  #arrange(step: CheckedStep): void {
    const { who, addSpot, removeSpot, veto, lift } = step;
    if (addSpot) {
      this.#recorder.note({ type: 'addSpot', spot: addSpot.id });
      this.#world.spots.add(addSpot);
    }
    if (removeSpot !== undefined) {
      this.#recorder.note({ type: 'removeSpot', spot: removeSpot });
      this.#world.spots.remove(removeSpot);
    }
    if (veto) this.#veto(veto);
    if (lift) this.#lift(lift);
    if (step.standIn) {
      this.#recorder.note({ type: 'standIn', standIn: step.standIn });
      setStandIn(this.#world, step.standIn);
    }
    if (step.dealt !== undefined) {
      this.#recorder.note({ type: 'dealt', amount: step.dealt }, who);
      const hit = {
        amount: step.dealt,
        lost: step.dealt,
        shielded: 0,
        kind: 'physical',
        tags: [],
        direct: true,
        source: null,
      };
      notifyCharacter(this.#world, who, { type: 'delivery', delivery: { cue: { type: 'dealt', victim: '', ...hit } } });
    }
    if (step.delivery)
      notifyCharacter(this.#world, who, { type: 'delivery', delivery: step.delivery as Delivery }, step.withTick);
    if (step.news) notifyCharacter(this.#world, who, { type: 'news', news: step.news }, step.withTick);
  }

  #relog(id: string): void {
    const save = this.#saveOf(id);
    this.#recorder.note({ type: 'relog' }, id);
    this.#world.despawn(id);
    this.#world.spawn(id, { save });
    this.#recorder.watch(id);
  }

  #leave(id: string): void {
    this.#away.set(id, { save: this.#saveOf(id), view: this.#character(id).view() });
    this.#recorder.note({ type: 'leave' }, id);
    this.#world.despawn(id);
  }

  #rejoin(id: string, awayMs: number): void {
    const index = this.#recorder.timeline.length;
    const { states } = this.#world.spawn(id, { save: this.#away.get(id)?.save, awayMs }).view();
    this.#away.delete(id);
    this.#recorder.note({ type: 'rejoin', awayMs, states: { ...states } }, id, index);
    this.#recorder.watch(id);
  }

  #saveOf(id: string): Save {
    return JSON.parse(JSON.stringify(this.#character(id).save()));
  }

  #veto({ gate, reason, who, phase }: NonNullable<CheckedStep['veto']>): void {
    const objection = ({ id }: { id: string }, _: unknown, info: GateInfo): string | undefined =>
      (who ?? id) === id && (phase ?? info.phase) === info.phase ? reason : undefined;
    const remove = this.#world.use({ name: `veto-${++this.#vetoesMade}`, gates: { [gate]: objection } });
    this.#vetoes.push({ gate, who, remove });
    this.#recorder.note({ type: 'veto', gate, reason }, who);
  }

  #lift({ gate, who }: NonNullable<CheckedStep['lift']>): void {
    this.#recorder.note({ type: 'lift', gate }, who);
    const lifted = this.#vetoes.filter((veto) => veto.gate === gate && (who === undefined || veto.who === who));
    for (const { remove } of lifted) remove();
    this.#vetoes = this.#vetoes.filter((veto) => !lifted.includes(veto));
  }

  #command(step: CheckedStep, { type, command }: NonNullable<CheckedStep['command']>): void {
    const character = this.#character(step.who);
    // The command goes ahead of the changes it causes, though its verdict comes after them.
    const index = this.#recorder.timeline.length;
    const verdict: Verdict = type === 'send' ? character.send(command as Command) : character.request(command);
    const problem = !verdict.ok && verdict.vetoes[0]?.reason === 'invalid' && problemOf(character, command);
    this.#recorder.note({ type, command, verdict, ...(problem && { problem }) }, step.who, index);
    this.#judge.verdict(step, verdict);
  }

  /** Passes time, or plays rounds, until a view is as expected. */
  #wait(step: CheckedStep, until: Until, round: readonly CheckedStep[]): End {
    const recorder = this.#recorder;
    const startMs = recorder.nowMs;
    const wait = { ...until, place: step.place, endMs: startMs + until.withinMs };
    this.#waits.push(wait);
    let end: End | undefined;
    if (round.length > 0) end = this.#playRounds(step.place, round);
    else this.#passTime(Infinity, step.place);
    this.#waits.pop();
    if (end === 'failed') return end;

    const metBy = until.ids.filter((id) => this.#holds(until.expected, id));
    if (metBy.length === 0 && recorder.nowMs < wait.endMs) return 'cutShort';
    const ids = metBy.length > 0 ? metBy : until.ids;
    for (const who of ids) this.#judge.values({ ...step, who }, 'until', until.expected, this.#character(who).view());
    const tookMs = metBy.length > 0 ? spanMs(startMs, recorder.nowMs) : Infinity;
    if (metBy.length > 0)
      recorder.note(
        { type: 'until', expected: byPath(until.expected), tookMs, ...(step.anyOf && { metBy }) },
        metBy[0],
      );
    this.#judge.wait(step, until, ids, tookMs);
    return metBy.length > 0 ? 'done' : 'failed';
  }

  #playRounds(outer: StepPlace, steps: readonly CheckedStep[]): End {
    const { rounds = [] } = outer;
    for (let round = 1; ; round++) {
      const startMs = this.#clock.begin({}, outer, this.#recorder.nowMs);
      const numbered = steps.map((step) => ({
        ...step,
        place: { ...step.place, rounds: step.place.rounds?.with(rounds.length, round) },
      }));
      const end = this.#playAll(numbered);
      if (end !== 'done') return end;
      if (this.#recorder.nowMs === startMs && !this.#passTime(this.#recorder.nextTickMs, outer)) return 'cutShort';
    }
  }

  /** Stops early, and gives false, as soon as a wait holds or would pass its `within`. */
  #passTime(toMs: number, place: StepPlace): boolean {
    const recorder = this.#recorder;
    while (!this.#waits.some(({ ids, expected }) => ids.some((id) => this.#holds(expected, id)))) {
      if (recorder.nowMs >= toMs) return true;
      if (this.#waits.some(({ endMs }) => recorder.nowMs >= endMs)) break;
      recorder.passTime(Math.min(toMs, ...this.#waits.map((wait) => this.#nextLookMs(wait))), place);
    }
    return false;
  }

  #nextLookMs(wait: Wait): number {
    const path = [...pathOfStep(wait.place), 'until'];
    demand(++this.#looks <= MAX_LOOKS, path, `passes the limit of ${MAX_LOOKS} ticks of waiting`);
    // A state or a tag changes only when something is due. A number can change in any tick.
    const discrete = wait.expected.filter(({ keys }) => keys[0] === 'states' || keys[0] === 'tags');
    const canSkip = discrete.length > 0 && !wait.ids.some((id) => this.#holds(discrete, id));
    return Math.min(wait.endMs, canSkip ? this.#recorder.dueAtMs : this.#recorder.nextTickMs);
  }

  #holds(expected: Until['expected'], id: string): boolean {
    const view = this.#character(id).view();
    return expected.every((each) => meets(view, each));
  }

  #character(id: string): Character {
    const character = this.#world.get(id);
    if (!character) throw new VitalchartError('misuse', `${quote(id)} was despawned by a plugin`);
    return character;
  }
}

function depthOf(step: CheckedStep | undefined): number {
  return step?.place.inner?.length ?? 0;
}

/** A client is never told what is wrong with its request, but the author of a scenario needs to know. */
function problemOf(character: Character, command: unknown): string | undefined {
  try {
    character.can(command as Command);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
