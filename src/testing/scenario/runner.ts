import { notifyCharacter, resumeCharacter, setStandIn } from '../../../actors/scenario-hooks.js';
import { quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import type { Delivery } from '../../../machines/engine/host.js';
import type { Character, Command, Cue, GateInfo, Save, Verdict, View, World } from '../../index.js';
import type { CheckedScenario } from './check.js';
import { countCues } from './cue-expectation.js';
import { byPath, compare, type Expectation } from './expectation.js';
import { missedBound } from './range.js';
import { Recorder } from './recorder.js';
import type { CheckedStep } from './rehearsal.js';
import { StepClock, spanMs } from './step-clock.js';
import type { ScenarioFailure, ScenarioResult } from './timeline.js';
import { pathOfStep } from './unroll.js';
import { demand } from './within.js';

/** The most ticks after which `until` looks at a view, in one scenario. */
const MAX_LOOKS = 1_000_000;

/** Plays the steps of one checked scenario. */
export class ScenarioRunner {
  readonly #world: World;
  readonly #scenario: CheckedScenario;
  readonly #recorder: Recorder;
  readonly #clock = new StepClock();
  readonly #failures: ScenarioFailure[] = [];
  readonly #errors: Error[] = [];
  readonly #cues: Map<string, Cue[]>;
  readonly #away = new Map<string, { save: Save; view: View }>();
  #vetoes: { gate: string; who: string | undefined; remove: () => void }[] = [];
  #vetoesMade = 0;
  #checks = 0;
  #looks = 0;

  constructor(world: World, scenario: CheckedScenario, sampleEveryMs: number | undefined) {
    const ids = scenario.characters.map(({ id }) => id);
    this.#world = world;
    this.#scenario = scenario;
    this.#recorder = new Recorder(world, ids, sampleEveryMs);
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
    }
    this.#world.cues$.subscribe((cue) => this.#hear(cue));
    for (const step of steps) {
      // The steps after an `until` that never held would count on it.
      if (!this.#play(step)) break;
    }
    this.#recorder.finish();
    const views = characters.map(({ id }) => this.#away.get(id)?.view ?? this.#character(id).view());
    const { nowMs: durationMs, timeline } = this.#recorder;
    const failures = this.#failures;
    return { passed: failures.length === 0, durationMs, checks: this.#checks, failures, timeline, views };
  }

  /** The keys of a step act in this order, whatever their order in the file. False if its `until` never held. */
  #play(step: CheckedStep): boolean {
    const { who, place } = step;
    this.#recorder.step = place.step;
    this.#begin(step);
    if (step.rejoin) this.#rejoin(who, step.awayMs ?? 0);
    if (step.relog) this.#relog(who);
    if (step.leave) this.#leave(who);
    this.#arrange(step);
    if (step.command) this.#command(step, step.command);
    const hasHeld = !step.until || this.#wait(step, step.until);
    if (hasHeld) {
      if (step.expect) this.#compare(step, 'expect', step.expect, this.#character(who).view());
      if (step.cued) this.#countCues(step, step.cued);
    }
    // A gate that throws when retried does so every second; once is enough to report.
    const messages = new Set(this.#errors.splice(0).map(({ message }) => message));
    this.#checks += messages.size;
    for (const actual of messages) this.#fail(step, { check: 'error', expected: null, actual });
    this.#recorder.checkLength(place);
    return hasHeld;
  }

  #begin(step: CheckedStep): void {
    const { nowMs } = this.#recorder;
    const dueMs = this.#clock.begin(step, step.place, nowMs);
    this.#recorder.passTime(dueMs, step.place);
    if (dueMs >= nowMs) return;
    this.#checks++;
    this.#fail(step, { check: 'at', expected: dueMs, actual: nowMs });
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
    this.#recorder.note({ type, command, verdict }, step.who, index);

    const { ok, refused } = step;
    if (ok) {
      this.#checks++;
      if (verdict.ok) this.#compare(step, 'ok', ok, verdict);
      else this.#fail(step, { check: 'ok', expected: true, actual: verdict });
    }
    if (refused === undefined) return;
    this.#checks++;
    if (verdict.ok || !verdict.vetoes.some(({ reason }) => refused === true || reason === refused)) {
      this.#fail(step, { check: 'refused', expected: refused, actual: verdict });
    }
  }

  /** Passes time until the view is as expected, and says whether it got there. */
  #wait(step: CheckedStep, { expected, withinMs, takes }: NonNullable<CheckedStep['until']>): boolean {
    const recorder = this.#recorder;
    const startMs = recorder.nowMs;
    const path = [...pathOfStep(step.place), 'until'];
    let view: View;
    let unmet: Expectation[];
    for (;;) {
      view = this.#character(step.who).view();
      unmet = expected.filter((each) => compare(view, each));
      if (unmet.length === 0 || recorder.nowMs >= startMs + withinMs) break;
      demand(++this.#looks <= MAX_LOOKS, path, `passes the limit of ${MAX_LOOKS} ticks of waiting`);
      // A state or a tag changes only when something is due. A number can change in any tick.
      const canSkip = unmet.some(({ keys }) => keys[0] === 'states' || keys[0] === 'tags');
      recorder.passTime(Math.min(startMs + withinMs, canSkip ? recorder.dueAtMs : recorder.nextTickMs), step.place);
    }
    this.#compare(step, 'until', expected, view);
    if (unmet.length > 0) return false;

    const tookMs = spanMs(startMs, recorder.nowMs);
    this.#recorder.note({ type: 'until', expected: byPath(expected), tookMs }, step.who);
    if (takes === undefined) return true;
    this.#checks++;
    if (missedBound(tookMs, takes)) this.#fail(step, { check: 'takes', expected: takes, actual: tookMs });
    return true;
  }

  #countCues(step: CheckedStep, cued: NonNullable<CheckedStep['cued']>): void {
    const actual = countCues(this.#cues.get(step.who) ?? [], cued);
    this.#checks++;
    if (missedBound(actual, cued.times))
      this.#fail(step, { check: 'cued', path: cued.type, expected: cued.times, actual });
  }

  #compare(step: CheckedStep, check: 'expect' | 'ok' | 'until', expected: Expectation[], subject: unknown): void {
    for (const expectation of expected) {
      this.#checks++;
      const difference = compare(subject, expectation);
      if (difference) this.#fail(step, { check, ...difference });
    }
  }

  #fail({ place, who }: CheckedStep, fault: Omit<ScenarioFailure, 'step' | 'atMs' | 'who'>): void {
    const failure = { ...place, atMs: this.#recorder.nowMs, who, ...fault };
    this.#failures.push(failure);
    this.#recorder.note({ type: 'failed', failure }, who);
  }

  #hear(cue: Cue): void {
    if (cue.type === 'changed')
      this.#recorder.note({ type: 'changed', region: cue.region, from: cue.from, to: cue.to }, cue.id);
    else this.#recorder.note({ type: 'cue', cue }, cue.id);
  }

  #character(id: string): Character {
    const character = this.#world.get(id);
    if (!character) throw new VitalchartError('misuse', `${quote(id)} was despawned by a plugin`);
    return character;
  }
}
