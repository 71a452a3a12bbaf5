import type { Observable } from 'rxjs';
import type { Actor } from 'xstate';
import type { CharacterMachine } from '../machines/character.js';
import { saveState } from '../machines/engine/saves/save.js';
import type { Save } from '../machines/engine/settings/save-format.js';
import type { State } from '../machines/engine/state.js';
import { checkIntent, checkUnderAny } from '../machines/engine/stepping/check-command.js';
import { DISABLED } from '../machines/engine/vetoes.js';
import { Reader } from '../machines/machine/reader.js';
import type { CheckedCommand, Command, Verdict } from '../machines/types/commands.js';
import { refusal } from '../machines/types/commands.js';
import type { Cue } from '../machines/types/cues.js';
import type { View } from '../machines/types/view.js';
import type { Character } from './character.js';
import type { CharacterRuntime } from './character-runtime.js';
import { setData } from './host-data.js';
import type { CommandRecord } from './streams/character-streams.js';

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

  send(input: Command): Verdict {
    const runtime = this.#runtime;
    runtime.getReady('send');
    const [command, isOwn] = this.#check(input);
    return isOwn ? runtime.command(command, 'send') : runtime.turnAway(disabled(), 'send', command);
  }

  request(intent: unknown): Verdict {
    const runtime = this.#runtime;
    if (runtime.world.outbox.holds > 0) return refusal('request', 'busy');
    runtime.getReady('request');
    const checked = checkIntent(this.state.rules, intent, runtime.world.machines.compiled);
    if (typeof checked !== 'string') return runtime.command(checked, 'request');
    return runtime.turnAway(checked === 'disabled' ? disabled() : refusal('request', checked), 'request', null);
  }

  /** The command, and whether the character's own rules have what it names. If not, another profile's do. */
  #check(input: Command): [CheckedCommand, isOwn: boolean] {
    const { machines } = this.#runtime.world;
    const { rules } = this.state;
    const [command, fitting] = checkUnderAny(rules, input, machines.compiled);
    if (command.type === 'setProfile') machines.machineFor(command.name, 'invalidCommand', ['name']);
    return [command, fitting === rules];
  }

  can(input: Command): Verdict {
    this.#runtime.world.catchUp?.();
    const [command, isOwn] = this.#check(input);
    return isOwn ? this.#runtime.foresee(command) : disabled();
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
    return this.#runtime.openStreams().changes$;
  }

  get cues$(): Observable<Cue> {
    return this.#runtime.openStreams().cues.observable;
  }

  get commands$(): Observable<CommandRecord> {
    return this.#runtime.openStreams().commands.observable;
  }
}

function disabled(): Verdict {
  return refusal(DISABLED.source, DISABLED.reason);
}

/** For the package's own use: what lies behind a character of a world. */
export const { runtimeOf } = CharacterHandle;
