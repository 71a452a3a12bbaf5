import * as z from 'zod';
import { type CharacterMachine, type CharacterSnapshot, viewOf } from '../../machines/character.js';
import { invalid, quote } from '../../machines/engine/basics/error.js';
import { callback, milliseconds, validate } from '../../machines/engine/basics/validate.js';
import { checkCommand } from '../../machines/engine/stepping/check-command.js';
import { Machine } from '../../machines/machine/machine.js';
import type { Command } from '../../machines/types/commands.js';
import type { View } from '../../machines/types/view.js';

type CharacterEvent = Command | { type: 'tick'; ms: number };

/** Options for `createTestModel`, `getShortestPaths` and the other functions of `xstate/graph`. */
export interface GraphOptions {
  events: CharacterEvent[];
  filterEvents(snapshot: CharacterSnapshot, event: CharacterEvent): boolean;
  serializeState(snapshot: CharacterSnapshot): string;
}

const argumentsSchema = z.object({ events: z.array(z.unknown()).min(1), keyOf: callback.optional() });
const tickSchema = z.strictObject({ type: z.literal('tick'), ms: milliseconds });

/**
 * Has `xstate/graph` try these events and no others, and come to an end. Two snapshots count as one state if they differ
 * only in numbers. `keyOf` tells more of them apart, and must have few possible results.
 *
 * @example
 * const model = createTestModel(machine, graphOptions(machine, [{ type: 'arrest' }, { type: 'tick', ms: 300_000 }]));
 */
export function graphOptions(
  machine: CharacterMachine,
  events: readonly CharacterEvent[],
  keyOf?: (view: View) => unknown,
): GraphOptions {
  const given: unknown = machine;
  if (!(given instanceof Machine))
    throw invalid('invalidArgument', ['machine'], `expected one from createCharacterMachine, got ${quote(given)}`);
  validate(argumentsSchema, { events, keyOf }, 'invalidArgument');
  // XState would pass over a misspelt event without a word.
  for (const event of events) {
    if (event?.type === 'tick') validate(tickSchema, event, 'invalidCommand');
    else checkCommand(given.rules, event);
  }
  const chosen = new Set(events);
  return {
    events: [...chosen],
    // XState makes up an event for each other type in the chart, the chart's private ones included.
    filterEvents: (_, event) => chosen.has(event),
    serializeState(snapshot) {
      const view = viewOf(snapshot);
      const running = [view.timers, view.cooldowns].map((it) => Object.keys(it).sort());
      return JSON.stringify([view.states, view.tags, view.wish, [...view.holds].sort(), running, keyOf?.(view)]);
    },
  };
}
