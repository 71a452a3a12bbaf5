import type { Settings } from '../../engine/specs.js';
import type { AllowedInCustody } from './settings.js';

/** The tags that refuse a command, less `arrested` where the rules allow inmates that command. */
export function unlessAllowed(
  { custody }: Settings,
  type: AllowedInCustody,
  tags: readonly string[],
): readonly string[] {
  return custody?.allows.includes(type) ? tags.filter((tag) => tag !== 'arrested') : tags;
}
