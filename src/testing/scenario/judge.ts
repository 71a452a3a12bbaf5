import type { Cue, Verdict } from '../../index.js';
import { countCues } from './cue-expectation.js';
import { byPath, type Expectation, meets, valueAt } from './expectation.js';
import { missedBound } from './range.js';
import type { Recorder } from './recorder.js';
import type { CheckedStep } from './rehearsal.js';
import type { Reading, ScenarioFailure } from './timeline.js';

type Subject = Pick<CheckedStep, 'place' | 'who'>;

/** Makes the checks of one play, and keeps their count and their failures. */
export class Judge {
  readonly failures: ScenarioFailure[] = [];
  checks = 0;
  readonly #recorder: Recorder;
  readonly #onReading: ((reading: Reading) => void) | undefined;

  constructor(recorder: Recorder, onReading: ((reading: Reading) => void) | undefined) {
    this.#recorder = recorder;
    this.#onReading = onReading;
  }

  check({ place, who }: Subject, holds: boolean, fault: Omit<ScenarioFailure, 'step' | 'atMs' | 'who'>): void {
    this.checks++;
    if (holds) return;
    const failure = { ...place, atMs: this.#recorder.nowMs, who, ...fault };
    this.failures.push(failure);
    this.#recorder.note({ type: 'failed', failure }, who);
  }

  values(step: Subject, check: 'expect' | 'ok' | 'until', all: Expectation[], subject: unknown): void {
    for (const expectation of all) {
      const { keys, expected, isTime = false } = expectation;
      const [path, actual] = [keys.join('.'), valueAt(subject, keys)];
      this.check(step, meets(subject, expectation), { check, path, expected, actual });
      if (check === 'until' || typeof actual !== 'number') continue;
      this.#onReading?.({
        place: step.place,
        who: [step.who],
        check,
        expected: { [path]: expected },
        value: actual,
        isTime,
      });
    }
  }

  verdict(step: CheckedStep, actual: Verdict): void {
    const { ok, refused } = step;
    if (ok) {
      this.check(step, actual.ok, { check: 'ok', expected: true, actual });
      if (actual.ok) this.values(step, 'ok', ok, actual);
    }
    if (refused === undefined) return;
    const holds = !actual.ok && actual.vetoes.some(({ reason }) => refused === true || reason === refused);
    this.check(step, holds, { check: 'refused', expected: refused, actual });
  }

  cues(step: CheckedStep, cued: NonNullable<CheckedStep['cued']>, cues: readonly Cue[]): void {
    const actual = countCues(cues, cued);
    this.check(step, !missedBound(actual, cued.times), {
      check: 'cued',
      path: cued.type,
      expected: cued.times,
      actual,
    });
    const expected = byPath(cued.fields);
    this.#onReading?.({ place: step.place, who: [step.who], check: 'cued', expected, value: actual, isTime: false });
  }

  /** `tookMs` is Infinity for a wait that gave up. */
  wait(
    { place }: Subject,
    { expected, takes }: NonNullable<CheckedStep['until']>,
    who: string[],
    tookMs: number,
  ): void {
    this.#onReading?.({ place, who, check: 'until', expected: byPath(expected), value: tookMs, isTime: true });
    if (takes === undefined || tookMs === Infinity) return;
    this.check({ place, who: who[0] as string }, !missedBound(tookMs, takes), {
      check: 'takes',
      expected: takes,
      actual: tookMs,
    });
  }
}
