import { number, optional, optionalToggle } from '../engine/basics/kinds.js';
import { copyOfLine } from '../engine/basics/line.js';
import { expectName } from '../engine/basics/nearest.js';
import { readFields } from '../engine/basics/read-fields.js';
import { publicViewAt, viewAt } from '../engine/basics/view-at.js';
import type { Situation } from '../engine/situation.js';
import { draftNow, type State } from '../engine/state.js';
import { explain } from '../explain/explain.js';
import type { Explanation } from '../explain/explanation.js';
import type { Rules } from '../schema/schema.js';
import { dataField } from '../systems/data/system.js';
import { speedOf } from '../systems/gait/speed.js';
import { isDetectable, type Watcher } from '../systems/hiding/spot.js';
import { teamField } from '../systems/life/death.js';
import { type Metrics, metricsOf } from '../systems/metrics/metrics.js';
import { smellAt } from '../systems/needs/smell.js';
import { statOf } from '../systems/stats/value.js';
import type { Forecast, PublicView, View } from '../types/view.js';
import { forecastOf } from './forecast.js';
import { areTeammates, publicForecastAt, publicForecastOf } from './public.js';

/** A character that can be read but not changed. This is what gates and probes are given. */
export interface CharacterReader {
  readonly id: string;
  /** Milliseconds of game time that it has lived, as of the latest tick. */
  readonly age: number;
  /** The name of its profile, or null for the world's own rules. */
  readonly profile: string | null;
  readonly team: string | null;
  /** The rules that it follows. */
  readonly rules: Rules;
  /** What the host last gave to `setData`, frozen; null until then. */
  readonly data: unknown;
  /** Whether a tag such as `exhausted` or `hunger.empty` is active. Cheap enough for every frame. */
  is(tag: string): boolean;
  /** The speed of its effective gait. Cheap enough for every frame. */
  speed(): number;
  /** The value of one of the rules' stats. Cheap enough for every frame. An unknown name throws. */
  stat(name: string): number;
  /**
   * Where a number comes from: `speed`, a stat's name, `GAUGE.rate` or `GAUGE.max`. An unknown name throws.
   *
   * @example
   * const { base, parts, value } = ada.explain('stamina.rate');
   */
  explain(name: string): Explanation;
  /** Everything about it now, as plain JSON. */
  view(): View;
  /** What other players may know. A `viewer` of the same team also gets what the rules show to the team. */
  publicView(viewer?: { readonly team: string | null }): PublicView;
  /** Its state and lines, from which `viewAt` gives the view at any age until the next change. */
  forecast(): Forecast;
  metrics(): Metrics;
  /** Whether a watcher can notice it: always when exposed, otherwise by the spot's concealment. */
  detectable(watcher: Watcher): boolean;
  /** How strongly someone with smell detection senses it, from 0 to 1. */
  smelledFrom(nose: { distance: number; skill?: number }): number;
}

const WATCHER = { distance: number(0), range: number(0), lineOfSight: optionalToggle };
const NOSE = { distance: number(0), skill: optional(number(0)) };

/** Answers questions from whichever state is current. */
export abstract class Reader implements CharacterReader {
  /** The last speed, and what it was worked out from. Working it out allocates numbers; handing it out again does not. */
  #speed: number | undefined;
  #speedSituation: Situation | undefined;
  #speedEffects: State['effects'] | undefined;
  #speedLines: State['lines'] | undefined;
  #speedFields: State['fields'] | undefined;
  #speedAge = 0;

  protected abstract get state(): State;

  get id(): string {
    return this.state.id;
  }

  get age(): number {
    const { state } = this;
    return state.host.ageOf(state);
  }

  get profile(): string | null {
    return this.state.profile;
  }

  get team(): string | null {
    return teamField.of(this.state);
  }

  get rules(): Rules {
    return this.state.rules.settings as Rules;
  }

  get data(): unknown {
    return dataField.of(this.state)?.value ?? null;
  }

  is(tag: string): boolean {
    return this.state.situation.tags.has(tag);
  }

  speed(): number {
    const { state } = this;
    const { situation, effects, lines, fields } = state;
    const age = state.host.ageOf(state);
    if (
      age !== this.#speedAge ||
      situation !== this.#speedSituation ||
      effects !== this.#speedEffects ||
      fields !== this.#speedFields ||
      lines !== this.#speedLines
    ) {
      this.#speedSituation = situation;
      this.#speedEffects = effects;
      this.#speedLines = lines;
      this.#speedFields = fields;
      this.#speedAge = age;
      this.#speed = speedOf(state, age);
    }
    return this.#speed as number;
  }

  stat(name: string): number {
    expectName('invalidArgument', 'stat', this.state.rules.settings.stats, ['name'], String(name));
    return statOf(this.state, name);
  }

  explain(name: string): Explanation {
    return explain(draftNow(this.state), String(name));
  }

  view(): View {
    return viewAt(forecastOf(this.state), this.age);
  }

  publicView(viewer?: { readonly team: string | null }): PublicView {
    const { state, age, team } = this;
    return publicViewAt(publicForecastAt(publicForecastOf(state, areTeammates(team, viewer?.team)), age), age);
  }

  forecast(): Forecast {
    const forecast = forecastOf(this.state);
    for (const [name, line] of Object.entries(forecast.lines)) forecast.lines[name] = copyOfLine(line);
    return forecast;
  }

  metrics(): Metrics {
    return metricsOf(draftNow(this.state));
  }

  detectable(watcher: Watcher): boolean {
    return isDetectable(this.state, readFields(WATCHER, watcher, 'invalidArgument'));
  }

  smelledFrom(nose: { distance: number; skill?: number }): number {
    const { distance, skill = 0 } = readFields<typeof nose>(NOSE, nose, 'invalidArgument');
    return smellAt(draftNow(this.state), distance, skill);
  }
}
