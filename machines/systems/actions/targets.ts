/** Targets, for actions and activities alike. */

import { invalid, quote } from '../../engine/basics/error.js';
import { own } from '../../engine/basics/own.js';
import { holds, readsOther } from '../../engine/evaluate.js';
import { conditionText, conjunctsOf } from '../../engine/formulas/conditions.js';
import type { Condition } from '../../engine/formulas/term.js';
import type { Delivery } from '../../engine/host.js';
import type { Reactions, Scope } from '../../engine/scope.js';
import type { ReactionEntry } from '../../engine/settings/reactions.js';
import { draftNow, type State } from '../../engine/state.js';
import type { Objections } from '../../engine/vetoes.js';
import { veto } from '../../engine/vetoes.js';
import type { Veto } from '../../types/commands.js';

export function checkTarget(name: string, takesTarget: boolean, target: string | undefined): void {
  if (takesTarget !== (target !== undefined))
    throw invalid('invalidCommand', ['target'], `${quote(name)} ${target ? 'takes no' : 'needs a'} target`);
}

/**
 * Names a part that is false, and by choice one that does not read the other. One that does is refused in the target's
 * name, so that a client is told of it only if it may be.
 */
export function unmetVeto(state: State, requires: Condition | undefined, source: string, scope: Scope): Veto | false {
  if (requires === undefined || holds(state, requires, scope)) return false;
  const parts = typeof requires === 'string' ? conjunctsOf(requires) : [];
  const firstFalse = (ofOther: boolean): string | undefined =>
    parts.find((part) => readsOther(state, part) === ofOther && !holds(state, part, scope));
  const failed = parts.length > 1 ? (firstFalse(false) ?? firstFalse(true) ?? requires) : requires;
  return { source: readsOther(state, failed) ? 'target' : source, reason: 'unmet', requires: conditionText(failed) };
}

/** Why the character `id` cannot be the target. One that is in the world is asked with `objectionsOf`. */
export function targetVetoes(state: State, id: string, objectionsOf: (target: State) => Objections): Veto[] {
  const { host, step } = state;
  if (id === state.id) return objectionsOf(state).filter((it) => !!it);
  // Someone who is out of the world has nobody within reach.
  if (step.isAbsent) return [veto('target', 'noTarget')];
  const target = host.stateOf(id);
  if (target) return objectionsOf(draftNow(target)).filter((it) => !!it);
  const answer = host.standIn(id)?.asTarget ?? 'noTarget';
  return answer === true ? [] : [veto('target', answer)];
}

/**
 * The objections of the formulas that may read the target. They would read a missing one as 0, so for that only those
 * about the actor count, and a client cannot tell a missing target from a hidden one.
 */
export function givenTarget(ofTarget: readonly Veto[], objections: Objections): Objections {
  const isMissing = ofTarget.some(({ reason }) => reason === 'noTarget');
  return isMissing ? objections.filter((it) => it && it.source !== 'target') : objections;
}

/** A target goes by its own rules, which a profile may have changed. */
export function targetDo({ rules }: State, { of, name, by }: NonNullable<Delivery['do']>): Reactions {
  return [
    own<{ target?: { do?: ReactionEntry[] | undefined } | undefined }>(rules.settings[of], name)?.target?.do,
    { other: by, by },
  ];
}
