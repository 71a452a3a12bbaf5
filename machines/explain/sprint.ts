/** `move` only records a wish, so it is accepted even when no sprint comes of it. */

import { TOO_WEAK } from '../engine/basics/tags.js';
import type { RegionSpec } from '../engine/specs.js';
import { draftNow, type State } from '../engine/state.js';
import { distinct, veto, whileAny, whileCoolingDown } from '../engine/vetoes.js';
import { effectiveGait, keptDownBy, planStep } from '../systems/gait/effective-gait.js';
import { wishField } from '../systems/gait/wish.js';
import { spotField } from '../systems/hiding/spot.js';
import { isTooTired } from '../systems/stamina/gauge.js';
import type { Veto } from '../types/commands.js';
import type { Gait } from '../types/names.js';

/** The gait that comes of a wish to sprint, and what holds the character back. */
export interface Slowed {
  gait: Gait;
  vetoes: readonly Veto[];
}

/** For an accepted `move sprint`, or on tiles a running `step`. Undefined if the character would sprint. */
export function whyNoSprint(state: State): Slowed | undefined {
  const draft = draftNow(state);
  wishField.set(draft, 'sprint');
  const gait = state.rules.settings.steps ? planStep(draft, { type: 'step', run: true }).gait : effectiveGait(draft);
  return gait === 'sprint' ? undefined : { gait, vetoes: obstaclesOf(draft) };
}

function obstaclesOf(state: State): readonly Veto[] {
  const { situation, rules } = state;
  const { posture } = situation;
  const { steps, gaits } = rules.settings;
  const isStarting = situation.gait !== 'sprint';
  const sprinting = rules.situations.moved(situation, rules.regionNamed.get('gait') as RegionSpec, 'sprint');
  const all = [
    ...keptDownBy(state),
    ...whileAny(state, ['catatonic', ...TOO_WEAK]),
    ...situation.influences.filter(({ traits }) => (traits?.fastest ?? 'sprint') !== 'sprint').map((it) => it.veto),
    ...sprinting.influences.filter(({ traits }) => !steps && traits?.blocks?.includes('move')).map((it) => it.veto),
    spotField.of(state) !== null && veto('hiding', 'hiding'),
    (steps ? posture !== 'standing' : posture === 'crouching' || posture === 'prone') && veto('posture', posture),
    isStarting && whileCoolingDown(state, 'gait', 'sprint'),
    isStarting && isTooTired(state, gaits.sprint.minimum) && veto('stamina', 'tired'),
  ];
  return distinct(all.filter((it) => !!it));
}
