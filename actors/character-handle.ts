import type { Observable } from 'rxjs';
import type { Actor } from 'xstate';
import type { CharacterMachine } from '../machines/character.js';
import { checkCommand, checkIntent } from '../machines/core/command-table.js';
import type { CheckedCommand, Command, Verdict } from '../machines/core/commands.js';
import { refusal } from '../machines/core/commands.js';
import type { Cue } from '../machines/core/cues.js';
import { Reader } from '../machines/core/reader.js';
import type { Save } from '../machines/core/saves/format.js';
import { saveState } from '../machines/core/saves/save.js';
import type { State } from '../machines/core/state.js';
import type { View } from '../machines/core/view.js';
import type { Character } from './character.js';
import type { CharacterRuntime } from './character-runtime.js';
import type { CommandRecord } from './feeds.js';
import { setData } from './host-data.js';

/** The `Character` that users get. It checks what they pass, and keeps the runtime out of their reach. */
export class CharacterHandle extends Reader implements Character {
  readonly #runtime: CharacterRuntime;

  constructor(runtime: CharacterRuntime) {
    super();
    this.#runtime = runtime;
  }

  static runtimeOf(character: Character): CharacterRuntime {
    return (character as CharacterHandle).#runtime;
  }

  protected get state(): State {
    return this.#runtime.visibleState;
  }

  send(command: Command): Verdict {
    this.#runtime.getReady('send');
    return this.#runtime.command(this.#check(command), 'send');
  }

  request(intent: unknown): Verdict {
    const runtime = this.#runtime;
    if (runtime.world.outbox.holds > 0) return refusal('request', 'busy');
    runtime.getReady('request');
    const checked = checkIntent(this.state.rules, intent);
    return typeof checked === 'string'
      ? runtime.turnAway(refusal('request', checked))
      : runtime.command(checked, 'request');
  }

  #check(input: Command): CheckedCommand {
    const command = checkCommand(this.state.rules, input);
    if (command.type === 'setProfile')
      this.#runtime.world.machines.machineFor(command.name, 'invalidCommand', ['name']);
    return command;
  }

  can(command: Command): Verdict {
    this.#runtime.world.catchUp?.();
    return this.#runtime.foresee(this.#check(command));
  }

  setData(json: unknown): void {
    setData(this.#runtime, json);
  }

  save(): Save {
    return saveState(this.#runtime.state);
  }

  get actor(): Actor<CharacterMachine> {
    return this.#runtime.actor as unknown as Actor<CharacterMachine>;
  }

  get changes$(): Observable<View> {
    return this.#runtime.openFeeds().changes$;
  }

  get cues$(): Observable<Cue> {
    return this.#runtime.openFeeds().cues.observable;
  }

  get commands$(): Observable<CommandRecord> {
    return this.#runtime.openFeeds().commands.observable;
  }
}

/** For the package's own use: what lies behind a character of a world. */
export const { runtimeOf } = CharacterHandle;
