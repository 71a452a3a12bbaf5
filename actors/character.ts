import type { Observable } from 'rxjs';
import type { Actor } from 'xstate';
import type { CharacterMachine } from '../machines/character.js';
import type { Save } from '../machines/engine/settings/save-format.js';
import type { CharacterReader } from '../machines/machine/reader.js';
import type { Command, Verdict } from '../machines/types/commands.js';
import type { Cue } from '../machines/types/cues.js';
import type { View } from '../machines/types/view.js';
import type { CommandRecord } from './streams/character-streams.js';

/** One character in a world. After despawn it can still be read and saved, and refuses commands with `despawned`. */
export interface Character extends CharacterReader {
  /**
   * Applies any command, for code that you trust. A malformed one throws a VitalchartError.
   *
   * @example
   * const verdict = ada.send({ type: 'arrest', duration: '5m' });
   */
  send(command: Command): Verdict;
  /** Applies whatever came from a player. Anything but a valid intent is refused, as `forbidden` or `invalid`. Never throws. */
  request(intent: unknown): Verdict;
  /** The verdict that `send` would give. Changes nothing. */
  can(command: Command): Verdict;
  /**
   * Replaces `data` with a copy of up to 64 KiB of plain JSON, and throws for anything else. It is saved with the
   * character, outlasts respawn, and is in no view.
   *
   * @example
   * ada.setData({ cash: 40, items: ['lockpick'] });
   */
  setData(json: unknown): void;
  /** Plain JSON for `world.spawn(id, { save })`. */
  save(): Save;
  /** Its XState actor, for `getSnapshot`, `subscribe` and inspection. Events sent to it go through `send`. */
  readonly actor: Actor<CharacterMachine>;
  /** The view on subscribing, then again whenever a state or a line changes. */
  readonly changes$: Observable<View>;
  /** Its cues, each once its step has settled. */
  readonly cues$: Observable<Cue>;
  /** Every command that it is given, accepted or refused. */
  readonly commands$: Observable<CommandRecord>;
}
