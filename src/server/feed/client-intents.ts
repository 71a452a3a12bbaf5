/** What a client may ask for, and what it learns from a refusal. Every transport goes through here. */

import { runtimeOf } from '../../../actors/character-handle.js';
import { invalid, quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { checkIntent } from '../../../machines/engine/stepping/check-command.js';
import { isAboutSpotOrTarget } from '../../../machines/engine/vetoes.js';
import { INTENT_TYPES } from '../../../machines/schema/command-table.js';
import { type CheckedCommand, refusal } from '../../../machines/types/commands.js';
import type { Character, Intent, Verdict, World } from '../../index.js';

/** Worlds whose gates cannot check distance, as in `vitalchart serve`, each with what to do instead. */
export const worldsWithoutPositions: WeakMap<World, string> = new WeakMap();

/** Checks a list of intents' types. A misspelt one would leave the real intent open to players. */
export function checkIntentTypes(types: readonly string[], option: string): readonly Intent['type'][] {
  if (!Array.isArray(types)) throw invalid('invalidArgument', [option], `must be a list, not ${quote(types)}`);
  for (const type of types) {
    if (INTENT_TYPES.includes(type)) continue;
    throw invalid('invalidArgument', [option], `${quote(type)} is not one of ${INTENT_TYPES.join(', ')}`);
  }
  return types;
}

type Aimed = CheckedCommand & { spot?: string; target?: string };

/** The intent as a command, if it is valid and names a spot or a target. */
function aimed(character: Character, intent: unknown): Aimed | undefined {
  const { spot, target } = (intent ?? {}) as Record<string, unknown>;
  if (spot === undefined && target === undefined) return undefined;
  const command = checkIntent(runtimeOf(character).state.rules, intent);
  return typeof command === 'string' ? undefined : command;
}

/**
 * As `character.request`, for a verdict that goes to the player. A hidden target is not there, and a refusal speaks of
 * the spot or the target only if nothing else objects.
 */
export function requestAsPlayer(character: Character, intent: unknown, command = aimed(character, intent)): Verdict {
  if (!command) return character.request(intent);
  const runtime = runtimeOf(character);
  // A target may go into hiding in the time that the world has yet to catch up on.
  runtime.world.catchUp?.();
  const target = command.target === undefined ? undefined : runtime.world.members.get(command.target);
  const isHidden = target !== undefined && target !== runtime && !target.character.publicView().visible;
  const verdict = isHidden ? character.can(command) : character.request(intent);
  const vetoes = verdict.ok ? [] : verdict.vetoes.filter((veto) => !isAboutSpotOrTarget(veto));
  const told: Verdict = vetoes.length > 0 ? { ok: false, vetoes } : isHidden ? refusal('target', 'noTarget') : verdict;
  return isHidden ? runtime.refuse(told, 'request', null) : told;
}

/** Gives the function that applies a client's intent. Only a gate can know whether a spot or a target is within reach. */
export function createClientRequest(
  world: World,
  hostIntents: readonly unknown[],
  report: (error: unknown) => void,
): (character: Character, intent: unknown) => Verdict {
  const reported = new Set<string>();
  return (character, intent) => {
    if (hostIntents.includes((intent as { type?: unknown } | null)?.type)) return refusal('request', 'forbidden');
    const command = aimed(character, intent);
    if (!command) return character.request(intent);
    const { type, spot } = command;
    const instead = worldsWithoutPositions.get(world);
    if (!instead && runtimeOf(character).world.gates.isJoined(type)) return requestAsPlayer(character, intent, command);
    if (!reported.has(type)) {
      reported.add(type);
      const problem = `A client's ${type} that names a ${spot ? 'spot' : 'target'} is forbidden, as nothing checks its reach`;
      const advice = instead ?? `Check the distance in a gate: world.use({ name: 'reach', gates: { ${type}: ... } })`;
      report(new VitalchartError('misuse', `${problem}. ${advice}`));
    }
    return refusal('request', 'forbidden');
  };
}
