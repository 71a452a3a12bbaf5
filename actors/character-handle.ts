import type { Observable } from 'rxjs';
import type { Actor } from 'xstate';
import type { CharacterMachine } from '../machines/character.js';
import { quote, VitalchartError } from '../machines/engine/basics/error.js';
import { expectName } from '../machines/engine/basics/nearest.js';
import { saveState } from '../machines/engine/saves/save.js';
import type { Save } from '../machines/engine/settings/save-format.js';
import type { State } from '../machines/engine/state.js';
import { checkIntent, checkUnderAny } from '../machines/engine/stepping/check-command.js';
import { DISABLED, withoutTargetDetail } from '../machines/engine/vetoes.js';
import { Reader } from '../machines/machine/reader.js';
import { dataField, hostDataOf } from '../machines/systems/data/system.js';
import { type CheckedCommand, type Command, refusal, type Verdict } from '../machines/types/commands.js';
import type { Cue } from '../machines/types/cues.js';
import type { View } from '../machines/types/view.js';
import type { Character } from './character.js';
import type { CharacterRuntime } from './character-runtime.js';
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

  override is(tag: string): boolean {
    if (super.is(tag)) return true;
    const { knownTags } = this.#runtime.world.machines;
    if (knownTags && !knownTags.has(tag)) expectName('invalidArgument', 'tag', knownTags, ['tag'], String(tag));
    return false;
  }

  send(input: Command): Verdict {
    const runtime = this.#runtime;
    runtime.prepareFor('send');
    const [command, isOwn] = this.#check(input);
    return isOwn ? runtime.command(command, 'send') : runtime.refuse(disabled(), 'send', command);
  }

  request(intent: unknown): Verdict {
    const runtime = this.#runtime;
    if (runtime.world.outbox.isHeld) return refusal('request', 'busy');
    runtime.prepareFor('request');
    const checked = checkIntent(this.state.rules, intent, runtime.world.machines.compiled);
    if (typeof checked !== 'string') return withoutTargetDetail(runtime.command(checked, 'request'));
    return runtime.refuse(checked === 'disabled' ? disabled() : refusal('request', checked), 'request', null);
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
    const runtime = this.#runtime;
    const { id, world } = runtime;
    const data = hostDataOf(json, 'invalidArgument');
    runtime.prepareFor('setData');
    if (world.members.get(id) !== runtime)
      throw new VitalchartError('misuse', `setData cannot be called on ${quote(id)}, who has left the world`);
    if (data?.text === dataField.of(runtime.state)?.text) return;
    runtime.notify({ type: 'dataSet', data });
    world.flush();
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
