import { LenientNames } from '../engine/basics/nearest.js';
import { perObject } from '../engine/basics/per-object.js';
import type { Specs } from '../engine/specs.js';
import type { RegionDefinition } from '../engine/system.js';
import { damageKinds } from '../systems/damage/kinds.js';
import { BUILT_IN_REGIONS } from '../systems/list.js';
import type { Cue } from '../types/cues.js';
import { GAITS_BY_SPEED } from '../types/names.js';
import { BUILT_IN_ACTIVITIES, EFFECT_ENDINGS } from '../types/systems.js';

const keysOf = perObject((map: object) => new Set(Object.keys(map)));
const withBuiltInActivities = perObject((map: object) => new Set([...keysOf(map), ...BUILT_IN_ACTIVITIES]));

/** All that a text field of a cue can hold under some rules. Undefined for free text, such as an id. */
export function namesInCue(
  { settings, regions }: Specs,
  type: Cue['type'],
  field: string,
): ReadonlySet<string> | undefined {
  const statesOf = (all: readonly RegionDefinition[]): string[] => all.flatMap(({ states }) => Object.keys(states));
  switch (field) {
    case 'kind':
      return type === 'hallucination' ? new Set(settings.stress?.hallucinations?.kinds) : damageKinds(settings);
    case 'effect':
      return keysOf(settings.effects);
    case 'action':
      return keysOf(settings.actions);
    case 'activity':
      return type === 'interrupted' ? withBuiltInActivities(settings.activities) : keysOf(settings.activities);
    case 'gait':
      return new Set(GAITS_BY_SPEED);
    case 'side':
      return new Set(['actor', 'target']);
    case 'reason':
      return type === 'effectEnded' ? new Set(EFFECT_ENDINGS) : undefined;
    case 'region':
      return new LenientNames(
        [...regions, ...BUILT_IN_REGIONS].map(({ name }) => name),
        () => regions.map(({ name }) => name),
      );
    case 'from':
    case 'to': {
      const present = regions.flatMap(({ states }) => [...states.keys()]);
      return new LenientNames([...present, ...statesOf(BUILT_IN_REGIONS)], () => new Set(present));
    }
    default:
      return undefined;
  }
}
