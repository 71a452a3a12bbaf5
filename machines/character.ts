/** The character machine for use without a world. It joins the systems of `systems/list.ts` into one chart. */

import type { MetaObject, SnapshotFrom, StateMachine, StateSchema } from 'xstate';
import * as z from 'zod';
import { logError, type VitalchartError } from './engine/basics/error.js';
import { callback, validate } from './engine/basics/validate.js';
import { viewAt } from './engine/basics/view-at.js';
import type { Save } from './engine/settings/save-format.js';
import type { State } from './engine/state.js';
import { forecastOf } from './machine/forecast.js';
import { Machine, saveAlone } from './machine/machine.js';
import type { Plugin } from './machine/plugins.js';
import { standaloneHost } from './machine/standalone-host.js';
import { type RulesInput, resolveSettings } from './rules/resolve.js';
import type { Command } from './types/commands.js';
import type { Cue } from './types/cues.js';
import type { View } from './types/view.js';

/** The `input` of a character's actor. */
export interface CharacterInput {
  id?: string;
  /** With the id, decides the character's luck. */
  seed?: number | string;
  save?: Save;
}

/** The XState machine of a character. Its context is private: read it with `viewOf` and `saveOf`. */
export type CharacterMachine = StateMachine<
  { readonly id: string },
  Command | { type: 'tick'; ms: number },
  Record<string, never>,
  never,
  never,
  { type: string; params: undefined },
  never,
  Record<string, string>,
  string,
  CharacterInput | undefined,
  undefined,
  Cue,
  MetaObject,
  StateSchema
>;

/** What `actor.getSnapshot()` gives for a character. */
export type CharacterSnapshot = SnapshotFrom<CharacterMachine>;

/** Guards and actions to use in place of the chart's own, by name, as for XState's `provide`. */
export type Implementations = Parameters<CharacterMachine['provide']>[0];

/** The options of `createCharacterMachine`. */
export interface CharacterMachineOptions {
  plugins?: readonly Plugin[];
  /** Hears of malformed events and failing gates. By default they go to `console.error`. */
  onError?: (error: VitalchartError) => void;
}

const optionsSchema = z.strictObject({ plugins: z.array(z.unknown()).optional(), onError: callback.optional() });

/**
 * A character that runs alone, or as a child of your own actor. Feed it commands and ticks; it emits its cues.
 * With no world there are no hiding spots, and a captor never falters.
 *
 * @example
 * const actor = createActor(createCharacterMachine('roleplay'), { input: { id: 'ada' } }).start();
 * interval(100).subscribe(() => actor.send({ type: 'tick', ms: 100 }));
 */
export function createCharacterMachine(rules?: RulesInput, options: CharacterMachineOptions = {}): CharacterMachine {
  validate(optionsSchema, options, 'invalidArgument');
  const { plugins = [], onError = logError } = options;
  const report = (error: VitalchartError): void => {
    try {
      onError(error);
    } catch (second) {
      logError(second);
    }
  };
  return new Machine(resolveSettings(rules), {
    interpreter: 'xstate',
    host: standaloneHost(plugins, report),
  }) as unknown as CharacterMachine;
}

/** The view of a character's snapshot. */
export function viewOf<Of extends View = View>(
  snapshot: CharacterSnapshot & { context: { id: string; view?: Of } },
): Of;
export function viewOf(snapshot: CharacterSnapshot): View {
  const state = snapshot.context as State;
  return viewAt(forecastOf(state), state.host.ageOf(state));
}

/** The save of a character's snapshot. */
export function saveOf(snapshot: CharacterSnapshot): Save {
  return saveAlone(snapshot.context as State);
}
