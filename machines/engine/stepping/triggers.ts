/** Which reactions a command or a tick sets off. `follow-up.ts` runs them. */

import type { Cue } from '../../types/cues.js';
import { NONE } from '../basics/entries.js';
import { own } from '../basics/own.js';
import type { Reaction } from '../formulas/reaction.js';
import type { Reactions, Scope } from '../scope.js';
import { NO_SCOPE } from '../scope.js';
import type { Influence } from '../situation.js';
import type { State } from '../state.js';
import type { Hooks } from '../system.js';
import { isLiving, reactors, scopeOf, timesToRepeat } from './rhythms.js';

export type Cause = Parameters<Hooks['setOff']>[1];

/** A reaction that waits for its turn. */
export interface Triggered {
  readonly reaction: Reaction<State>;
  readonly scope: Scope;
  /** It was set off by a secondary hit. */
  readonly followsSecondary?: boolean;
}

export function triggered({ rules }: State, [list, scope]: Reactions): Triggered[] {
  return list ? (rules.reactions.get(list) as readonly Reaction<State>[]).map((reaction) => ({ reaction, scope })) : [];
}

function except(all: readonly Influence[], others: readonly Influence[]): Influence[] {
  const keys = new Set(others.map(({ key }) => key));
  return all.filter(({ key }) => !keys.has(key));
}

/** The `onEnter` of each. */
export function entering(state: State, all: readonly Influence[]): Triggered[] {
  return all.flatMap((it) => triggered(state, [it.settings?.onEnter, scopeOf(state, it) ?? NO_SCOPE]));
}

/** In the order in which they run. */
export function reactionsTo(before: State, after: State, cues: readonly Cue[], cause: Cause): Triggered[] {
  const [held, holding] = [reactors(before), reactors(after)];
  const all: Triggered[] = [];
  // A dose is read as it is now, or as it ended. A link may have just ended, and still names its other side.
  const scopeFor = (it: Influence): Scope => (it.effect && scopeOf(after, it)) || scopeOf(before, it) || NO_SCOPE;
  for (const cue of cues) {
    // Lifesteal from a lingering poison rescues nobody.
    if (cue.type === 'dealt' && !isLiving(before)) continue;
    for (const it of held) {
      const list = it.traits?.on && own(it.traits.on, cue.type);
      if (!list) continue;
      const scope = scopeFor(it);
      const other = 'victim' in cue ? cue.victim : 'by' in cue ? cue.by : scope.other;
      all.push(...triggered(after, [list, { ...scope, cue, other }]));
    }
  }
  if (cause.type === 'tick' && isLiving(before) && isLiving(after)) {
    for (const it of held) {
      const repeat = it.traits?.repeat;
      for (let left = repeat ? timesToRepeat(before, it.key, repeat.every, after.age) : 0; left > 0; left--)
        all.push(...triggered(after, [repeat?.do, scopeFor(it)]));
    }
  }
  if (held !== holding) {
    const isNewLife = cues.some(({ type }) => type === 'died' || type === 'respawned');
    for (const it of isNewLife ? NONE : except(held, holding))
      all.push(...triggered(after, [it.settings?.onExit, scopeFor(it)]));
    all.push(...entering(after, except(holding, held)));
  }
  for (const setOff of after.rules.hooks.setOff)
    for (const reactions of setOff(after, cause, cues)) all.push(...triggered(after, reactions));
  return all;
}
