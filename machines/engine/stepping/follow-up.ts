/** Sends the commands that a cause has set off: the rules' reactions, and what a user's own actions have raised. */

import type { CheckedCommand } from '../../types/commands.js';
import { NONE } from '../basics/entries.js';
import { quote, VitalchartError } from '../basics/error.js';
import type { FollowUp } from '../host.js';
import type { Reactions, Scope } from '../scope.js';
import { isPresent, NO_SCOPE } from '../scope.js';
import type { State } from '../state.js';
import { post } from '../state.js';
import { decide } from './cause.js';
import { checkCommand } from './check-command.js';
import { newDecision } from './decision.js';
import type { Engine } from './engine.js';
import type { Cause } from './triggers.js';
import { reactionsTo, type Triggered, triggered } from './triggers.js';

const RAISE = 'raise';

/** `firstCue` is where the cause's own cues start among those of the step. */
export function setOffBy(
  before: State,
  after: State,
  firstCue: number,
  cause: Cause,
  followsSecondary = false,
): readonly Triggered[] {
  const raised = takeRaised(after);
  if (after.rules.reactions.size === 0) return raised;
  const { step } = after;
  const staged = step.staged.flatMap((reactions) => triggered(after, reactions as Reactions));
  step.staged = NONE;
  const all = [...staged, ...raised, ...reactionsTo(before, after, step.cues.slice(firstCue), cause)];
  return followsSecondary ? all.map((it) => ({ ...it, followsSecondary })) : all;
}

export function takeRaised({ step, rules }: State): readonly Triggered[] {
  const { raised } = step;
  if (raised.length === 0) return NONE;
  step.raised = NONE;
  return raised.map((event) => ({
    reaction: {
      owner: RAISE,
      holds: () => true,
      command: () => checkCommand(rules, event),
      inner: NONE,
      otherwise: NONE,
    },
    scope: NO_SCOPE,
  }));
}

/** The most commands that may each follow from the one before. */
export const MAX_CHAIN = 200;
/** Reactions that each set off several others multiply, even in a short chain. */
const MAX_COMMANDS = 100_000;

/** A reaction that waits for its turn, with the one that set it off. */
interface Queued extends Triggered {
  readonly parent?: Queued;
  /** Shared by all that follow from one first reaction: how many have set themselves off again. */
  readonly loops?: { count: number };
}

/** First in, first out. Each settles before the next starts, and what it sets off joins the end of the queue. */
export function followUp(engine: Engine, finished: State, triggered: readonly Triggered[]): State {
  if (triggered.length === 0) return finished;
  const { step } = finished;
  const queue: Queued[] = [...triggered];
  const sent: FollowUp[] = [];
  let state = finished;
  let runaway: Queued[] | undefined;
  for (let next = queue.shift(); next; next = queue.shift()) {
    const { reaction, scope, followsSecondary, loops = { count: 0 } } = next;
    const isSecondary = reaction.type === 'damage' && answersHit(scope);
    if (isSecondary && followsSecondary) continue;
    const { random } = state;
    const holds = reaction.holds(state, scope);
    const written = holds ? reaction.command(state, scope) : undefined;
    if (state.host.lacksRandomSeed && state.random !== random) continue;
    queue.unshift(...(holds ? reaction.inner : reaction.otherwise).map((inner) => ({ ...next, reaction: inner })));
    if (!written) continue;
    const { isForOther, owner } = reaction;
    const command = creditedTo(isForOther ? state.id : scope.by, written);
    if (isForOther && (scope.other !== state.id || state.host.deliversLetters)) {
      const delivery = { command, reaction: owner, ...(isSecondary && { secondary: true }) };
      if (isPresent(state, scope.other)) post(state, scope.other as string, { type: 'delivery', delivery });
      continue;
    }
    const chain = chainOf(next);
    if (chain.some((it) => it !== next && it.reaction === reaction)) loops.count++;
    if (chain.length > MAX_CHAIN || loops.count > MAX_CHAIN || sent.length === MAX_COMMANDS) {
      runaway ??= chain;
      continue;
    }
    const isCreditOnly = 'by' in written && owner !== RAISE && !isForOther;
    const firstCue = step.cues.length;
    const result = decide(engine, state, newDecision(command, { isFollowUp: true, isCreditOnly, isSecondary }), step);
    sent.push({ command, verdict: result.verdict, reaction: owner, firstCue });
    if (result.state !== state)
      for (const each of setOffBy(state, result.state, firstCue, command, isSecondary))
        queue.push({ ...each, parent: next, loops });
    state = result.state;
  }
  if (runaway) state.host.report(runawayError(state, runaway));
  step.followUps = [...step.followUps, ...sent];
  return state;
}

/** From the last back to the first. */
function chainOf(last: Queued): Queued[] {
  const chain: Queued[] = [];
  for (let each: Queued | undefined = last; each; each = each.parent) chain.push(each);
  return chain;
}

/** No hit echoes: one that answers a hit is not answered with another. */
function answersHit({ hit, cue }: Scope): boolean {
  return hit !== undefined || cue?.type === 'damaged' || cue?.type === 'dealt' || cue?.type === 'shielded';
}

const TAKE_BY: readonly string[] = ['damage', 'heal', 'apply', 'kill', 'signal'];

function creditedTo(by: string | undefined, command: CheckedCommand): CheckedCommand {
  return by !== undefined && TAKE_BY.includes(command.type) ? ({ by, ...command } as CheckedCommand) : command;
}

function runawayError({ id }: State, chain: readonly Queued[]): VitalchartError {
  const latest = chain.slice(0, Math.min(20, Math.ceil(chain.length / 2)));
  const culprits = [...new Set(latest.map(({ reaction }) => reaction.owner))].sort().join(' and ');
  return new VitalchartError(
    'invalidRules',
    `Reactions of ${quote(id)} feed each other: ${culprits}. The chain was cut off`,
  );
}
