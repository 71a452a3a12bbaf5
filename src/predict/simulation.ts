/** The real engine, on what a client knows: no random seed, no other characters, and no spot but its own. */

import { NONE } from '../../machines/engine/basics/entries.js';
import type { Host, Spot } from '../../machines/engine/host.js';
import type { SaveData } from '../../machines/engine/settings/save-format.js';
import type { Settings } from '../../machines/engine/specs.js';
import type { State } from '../../machines/engine/state.js';
import { newStep } from '../../machines/engine/step.js';
import { checkIntent } from '../../machines/engine/stepping/check-command.js';
import { Engine } from '../../machines/engine/stepping/engine.js';
import { commandStep, foresee, timeStep } from '../../machines/engine/stepping/steps.js';
import { TableInterpreter } from '../../machines/engine/stepping/table-interpreter.js';
import { timerOf } from '../../machines/engine/timers.js';
import { isAboutSpotOrTarget } from '../../machines/engine/vetoes.js';
import { begin } from '../../machines/machine/begin.js';
import { compileOutlined, type Outline } from '../../machines/rules/outline.js';
import { ACTIVITY_TIMER, linksField, TARGET_TIMER } from '../../machines/systems/activities/links.js';
import { isShared } from '../../machines/systems/activities/objections.js';
import { tieField } from '../../machines/systems/bonds/tie.js';
import { type CheckedCommand, refusal, type Verdict } from '../../machines/types/commands.js';
import type { Cue } from '../../machines/types/cues.js';
import { MASKED } from '../client/protocol.js';

/** The character as the server last sent it. */
export interface Basis {
  readonly save: SaveData & { metrics: object };
  readonly spot: Spot | null;
}

/** A state, with the cues that led to it. */
export interface Stepped {
  readonly state: State;
  readonly cues: readonly Cue[];
}

const NO_METRICS = { deaths: 0, damageDealt: 0, damageTaken: 0, recorded: NONE };
const STILL_VETOED = [{ source: 'plugin', reason: 'vetoed' }];

/** The exact age of a state. */
export function timeOf({ age, offset }: Pick<State, 'age' | 'offset'>): number {
  return age + offset;
}

/** The age from which nothing can be guessed, because what happens then is up to another character. */
function horizonOf(state: State): number {
  const { doing, targetOf } = linksField.of(state);
  const timers = [
    ...(tieField.of(state)?.by ? ['tie'] : NONE),
    ...(doing?.target ? [ACTIVITY_TIMER] : NONE),
    ...targetOf.map(({ activity }) => TARGET_TIMER + activity),
  ];
  return Math.min(...timers.map((name) => timerOf(state, name)?.until ?? Infinity));
}

/** A cast is an action with a target, or an activity whose target is never busy. So it is seldom refused. */
function castTarget(state: State, command: CheckedCommand): string | undefined {
  const isCast = command.type === 'act' || (command.type === 'begin' && isShared(state, command.activity));
  return isCast ? command.target : undefined;
}

/** A cue that names an attacker is left to the server, which knows the name. */
function withoutMaskedIds(cues: readonly Cue[]): Cue[] {
  return cues.filter((cue) => !Object.values(cue).includes(MASKED));
}

export class Simulation {
  /** The intents that the server forbids. */
  hostIntents: readonly unknown[] = [];
  readonly #engine: Engine;
  readonly #host: Host<State>;
  #spot: Spot | null = null;
  /** The player's current intent, to tell it from the commands that the rules send. */
  #intent: unknown;
  /** Set while a cast is guessed. Its target is taken to be there, and willing. */
  #cast: { readonly target: string; hasRead: boolean } | undefined;

  /** `alone` has the plugins. Throws for rules that this version cannot read. */
  constructor(settings: Settings, outline: Outline, alone: Host<State>) {
    this.#host = {
      ...alone,
      lacksRandomSeed: true,
      // A plugin that has objected is taken to go on objecting, or the character would get up at every retry.
      consultPlugins: (state, command, phase) =>
        phase === 'retry' ? STILL_VETOED : alone.consultPlugins(state, command, phase),
      spot: (id) => (id === this.#spot?.id ? this.#spot : undefined),
      hasRoom: () => true,
      isFromPlayer: (command) => command === this.#intent,
      standIn: (id) => (id === this.#cast?.target ? { id, asTarget: true, values: { other: true } } : { id }),
      noteRead: (_, key) => {
        if (this.#cast && key !== 'other') this.#cast.hasRead = true;
      },
    };
    const rules = compileOutlined(settings, outline);
    this.#engine = new Engine(rules, new TableInterpreter(rules));
  }

  start(id: string, { save, spot }: Basis): State {
    this.#spot = spot;
    const identity = { id, profile: null, seed: 0, host: this.#host };
    const whole = { ...save, random: 0, metrics: { ...NO_METRICS, ...save.metrics } };
    const state = begin(this.#engine, identity, { save: whole, resume: true, offset: save.offset });
    // Once it has come out, its spot is as unknown as any other.
    this.#spot = null;
    return state;
  }

  /** Moves on to an exact age, or as far toward it as can be guessed. */
  advance(from: State, to: number): Stepped {
    const spanMs = Math.min(to, horizonOf(from) - 1) - timeOf(from);
    if (spanMs <= 0) return { state: from, cues: NONE };
    const step = newStep();
    return { state: timeStep(this.#engine, from, spanMs, step).state, cues: withoutMaskedIds(step.cues) };
  }

  /** The verdict at an exact age, which `state` has been advanced to. Undefined if only the server can tell. */
  can(state: State, at: number, intent: unknown): Verdict | undefined {
    const command = this.#check(state, intent);
    if (typeof command === 'string') return refusal('request', command);
    if (at >= horizonOf(state)) return undefined;
    const verdict = foresee(this.#engine, state, command);
    // A spot or a target is unknown here. If nothing else objects, the answer is the server's.
    if (verdict.ok) return verdict;
    const vetoes = verdict.vetoes.filter((veto) => !isAboutSpotOrTarget(veto));
    return vetoes.length > 0 ? { ok: false, vetoes } : undefined;
  }

  /** Applies an intent that `can` allows. */
  request(from: State, intent: unknown): Stepped {
    const step = newStep();
    const { state } = commandStep(this.#engine, from, this.#check(from, intent) as CheckedCommand, step);
    return { state, cues: withoutMaskedIds(step.cues) };
  }

  /** Guesses a cast, which `can` cannot answer. Undefined for any other intent, and where the rules read the target. */
  cast(from: State, at: number, intent: unknown): Stepped | undefined {
    const command = this.#check(from, intent);
    const target = typeof command !== 'string' && at < horizonOf(from) && castTarget(from, command);
    if (!target) return undefined;
    this.#cast = { target, hasRead: false };
    try {
      const stepped = this.request(from, intent);
      return this.#cast.hasRead || stepped.state === from ? undefined : stepped;
    } finally {
      this.#cast = undefined;
    }
  }

  #check({ rules }: State, intent: unknown): ReturnType<typeof checkIntent> {
    if (this.hostIntents.includes((intent as { type?: unknown } | null)?.type)) return 'forbidden';
    const command = checkIntent(rules, intent);
    this.#intent = command;
    return command;
  }
}
