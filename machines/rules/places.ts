/** Where a formula stands, which decides what it may name besides its own character. */

import type { Path } from '../engine/basics/error.js';
import { own } from '../engine/basics/own.js';
import { cueAt, isInStage, isReadForDose } from '../engine/scope.js';
import type { Settings } from '../engine/specs.js';
import { CUES } from '../systems/list.js';
import type { Cue } from '../types/cues.js';

export interface Place {
  readonly path: Path;
  /** It is among an effect's traits, and is read for each dose. */
  readonly isForDose?: boolean;
  /** It is read at one moment only, so nothing need foresee how it changes. */
  readonly isReadOnce: boolean;
  readonly hasOther: boolean;
  readonly hasLuck?: boolean;
  /** It is in a stage. */
  readonly hasHit: boolean;
  /** It is in an effect's reaction, and can read the newest dose. */
  readonly hasDose?: boolean;
  readonly cue?: Cue['type'] | undefined;
}

export const NO_OTHER =
  'there is no other character here; only stages, what has a target, and the reactions of effects or to cues with a `by` or a `victim` have one';

function hasTarget({ actions, activities }: Settings, [group, name]: Path): boolean {
  const all = group === 'actions' ? actions : group === 'activities' ? activities : {};
  return !!own<{ target?: object | undefined }>(all, String(name))?.target;
}

export function reactionPlace(settings: Settings, path: Path): Place {
  const hasHit = isInStage(path);
  const cue = cueAt(path);
  const fields = own(CUES, cue ?? '')?.fields ?? {};
  const hasDose = path[0] === 'effects';
  const hasOther = hasHit || hasDose || 'by' in fields || 'victim' in fields || hasTarget(settings, path);
  return { path, cue, isReadOnce: true, hasLuck: true, hasHit, hasDose, hasOther };
}

export function settingPlace(settings: Settings, path: Path): Place {
  const [group, , key, inner] = path;
  const hasHit = isInStage(path);
  const isPrice = group === 'activities' && (key === 'costs' || key === 'cooldown');
  const isDuration = path.at(-1) === 'duration' && path.length === (group === 'regions' ? 5 : 3) && group !== 'stats';
  const isReadOnce = hasHit || group === 'actions' || isPrice || isDuration;
  const isRequirement = key === 'requires' || (key === 'target' && inner === 'requires');
  const hasOther = hasHit || (hasTarget(settings, path) && (isReadOnce || isRequirement));
  return { path, isForDose: isReadForDose(path), isReadOnce, hasOther, hasHit, hasLuck: hasHit };
}
