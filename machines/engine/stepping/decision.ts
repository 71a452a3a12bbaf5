/** The guard and the action that every transition on a command has. */

import { type CheckedCommand, type CommandType, refusal, type Verdict, type Veto } from '../../types/commands.js';
import { NONE } from '../basics/entries.js';
import type { State } from '../state.js';
import type { Decision } from '../step.js';
import { definitionOf, outcomeOf } from '../system.js';
import { DISABLED, distinct, narrowVetoes, standingVetoes } from '../vetoes.js';

type Origin = Partial<Pick<Decision, 'dryRun' | 'isFollowUp' | 'isCreditOnly' | 'isSecondary'>>;

export function newDecision(
  command: CheckedCommand,
  { dryRun = false, isFollowUp = false, isCreditOnly = false, isSecondary = false }: Origin = {},
): Decision {
  return {
    command,
    dryRun,
    isFollowUp,
    isCreditOnly,
    isSecondary,
    vetoes: undefined,
    hasRun: false,
    outcome: undefined,
    plan: undefined,
  };
}

/** The body of each `may…` guard. It is asked once for each region, so the first answer is kept. */
export function isAllowed(state: State, command: CheckedCommand): boolean {
  const { decision } = state.step;
  // With no decision, someone is only looking at the chart.
  if (decision?.command !== command) return vetoesOf(state, command, true).length === 0;
  decision.vetoes ??= vetoesOf(state, command, decision.dryRun);
  return decision.vetoes.length === 0;
}

/** Everything that objects to a command, built-in or plugin. */
function vetoesOf(state: State, command: CheckedCommand, dryRun: boolean): readonly Veto[] {
  const { isAlwaysOk, vetoes, implies } = definitionOf(state, command);
  if (isAlwaysOk?.(command)) return NONE;
  const particular = vetoes?.(state, command).filter((it) => !!it) ?? NONE;
  if (particular.includes(DISABLED as never)) return [DISABLED];
  const standing = blockersOf(state, command);
  let others = state.host.askPlugins(state, command, dryRun);
  const implied = implies?.(state, command);
  if (implied) others = [...others, ...blockersOf(state, implied), ...state.host.askPlugins(state, implied, dryRun)];
  return particular.length + others.length === 0 ? standing : distinct([...standing, ...particular, ...others]);
}

function blockersOf(state: State, command: CheckedCommand): readonly Veto[] {
  const standing = standingVetoes(state, command.type);
  if (!state.rules.hasNarrowBlocks) return standing;
  const subjects = definitionOf(state, command).subjects?.of(command, state.rules.settings) ?? NONE;
  return distinct([...standing, ...narrowVetoes(state, command.type, subjects)]);
}

/** Does what an accepted command does to numbers and lists, in the first of its transitions that is taken. */
export function runCommand(state: State, command: CheckedCommand): void {
  const { decision } = state.step;
  if (decision?.hasRun) return;
  const { from, isInput, run } = definitionOf(state, command);
  if (decision) {
    decision.hasRun = true;
    decision.outcome = outcomeOf(state, command);
  }
  if ((from === 'player' || isInput) && !decision?.isFollowUp)
    for (const onInput of state.rules.hooks.onInput) onInput(state);
  run?.(state, command);
}

export function mayGuardOf(type: CommandType): string {
  return `may${type.charAt(0).toUpperCase()}${type.slice(1)}`;
}

/** The verdict on a command that no transition takes. With no vetoes, a guard from `provide` has said no. */
export function refusalOf({ rules }: State, { type }: CheckedCommand, { vetoes = NONE }: Decision): Verdict {
  if (vetoes.length > 0) return { ok: false, vetoes: [...vetoes] };
  return rules.refusedWhile.has(type) ? refusal('guard', mayGuardOf(type)) : refusal(DISABLED.source, DISABLED.reason);
}
