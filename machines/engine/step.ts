import type { AnyActorScope, AnyTransitionDefinition } from 'xstate';
import type { CheckedCommand, Veto } from '../types/commands.js';
import type { Cue } from '../types/cues.js';
import type { Outcome } from '../types/systems.js';
import type { Line } from '../types/view.js';
import { NONE } from './basics/entries.js';
import type { FollowUp, Letter } from './host.js';

/** The vetoes and the outcome of one command, which every region's transition shares. */
export interface Decision {
  readonly command: CheckedCommand;
  /** It is only being tried, by `can`. */
  readonly dryRun: boolean;
  /** The rules sent it, so it is no sign of a player. */
  readonly isFollowUp: boolean;
  /** Its `by` only passes on credit, so that character's multipliers do not apply. */
  readonly isCreditOnly: boolean;
  /** It is a hit that answers a hit, so nothing hits back. */
  readonly isSecondary: boolean;
  /** Undefined until the command's guard has been asked. */
  vetoes: readonly Veto[] | undefined;
  hasRun: boolean;
  outcome: Outcome | undefined;
  /** What the command's system has worked out for the outcome, and needs again to run it. */
  plan: unknown;
}

/** What is known only while one event is being handled. */
export interface Step {
  /** Of the actor that the event was sent to. Only XState's own interpreter needs it. */
  readonly scope: AnyActorScope | undefined;
  readonly cues: Cue[];
  /** For inspectors, so the table interpreter fills it only for an actor. */
  readonly taken: AnyTransitionDefinition[];
  /** Events that a user's own actions have raised. */
  raised: readonly object[];
  /** The reactions of the stages that a hit has passed, as `Reactions`. They run before any others. */
  staged: readonly object[];
  /** Each `Dose` that has ended, as it was then, for its effect's reactions. */
  endedDoses: readonly object[];
  /** What other characters must be told or sent. */
  letters: readonly Letter[];
  /** The commands that the rules have sent, for `commands$`. */
  followUps: readonly FollowUp[];
  /** What a user's own actions do to the outside, once the step has succeeded. */
  deferred: readonly (() => void)[];
  decision: Decision | undefined;
  /** The lines as they were when the chart last settled, unless time may have taken one into another band since. */
  settledLines: readonly Line[];
  /** A first spawn or a respawn is settling, so nothing is carried over from a life before. */
  isNewLife: boolean;
  /** The character is leaving the world, or is away from it. */
  isAbsent: boolean;
  /** The latest reason that a plugin gave for stopping a timed action. */
  objection: string;
}

export function newStep(scope?: AnyActorScope): Step {
  return {
    scope,
    cues: [],
    taken: [],
    raised: NONE,
    staged: NONE,
    endedDoses: NONE,
    letters: NONE,
    followUps: NONE,
    deferred: NONE,
    decision: undefined,
    settledLines: NONE,
    isNewLife: false,
    isAbsent: false,
    objection: '',
  };
}

/** Gives a function that takes back all that the step has had to tell since. */
export function markOf(step: Step): () => void {
  const { letters, followUps, deferred } = step;
  const cueCount = step.cues.length;
  return () => {
    step.cues.length = cueCount;
    Object.assign(step, { letters, followUps, deferred });
  };
}

/** Stands in between steps, so that a snapshot keeps no cues alive. */
export const NO_STEP: Step = newStep();
