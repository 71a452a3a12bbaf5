/** What a predicting mirror is told of its character's state. Nothing gets out unless it is listed here. */

import { runtimeOf } from '../../../actors/character-handle.js';
import type { CharacterRuntime } from '../../../actors/character-runtime.js';
import { perObject } from '../../../machines/engine/basics/per-object.js';
import type { Mask } from '../../../machines/engine/field.js';
import { saveState } from '../../../machines/engine/saves/save.js';
import type { Settings } from '../../../machines/engine/specs.js';
import { draftNow, type State } from '../../../machines/engine/state.js';
import { knownNames } from '../../../machines/mistakes/references.js';
import { outlineOf } from '../../../machines/rules/outline.js';
import { resolveSettings } from '../../../machines/rules/resolve.js';
import { sitesOf } from '../../../machines/schema/sites.js';
import { withoutSecrets } from '../../../machines/systems/activities/links.js';
import { dataField } from '../../../machines/systems/data/system.js';
import { spotField } from '../../../machines/systems/hiding/spot.js';
import { DEFAULT_SOURCE } from '../../../machines/types/names.js';
import { diff } from '../../client/patch.js';
import { type BasisUpdate, MASKED } from '../../client/protocol.js';
import type { Character } from '../../index.js';

/** The engine's keys of a save that are sent as they are. Each field of a system says what is sent of it. */
const OPEN_KEYS = ['age', 'states', 'gauges', 'ownMaxima', 'owed', 'movedUntil', 'timers'] as const;

/** The keys that time alone changes. Sent by themselves, they would betray a step that was taken in secret. */
const CLOCKS = ['age', 'offset', 'metrics'];

/** What a basis answers. */
export type Answer = Pick<BasisUpdate, 'probe' | 'ref' | 'vetoes'>;

const masked: Mask = (it) => (it?.by ? { ...it, by: MASKED } : it);

function fieldsOf(state: State, save: Record<string, unknown>): [string, unknown][] {
  return state.rules.fields.flatMap(({ definition: { key, forPrediction } }): [string, unknown][] => {
    if (forPrediction === 'all') return key in save ? [[key, save[key]]] : [];
    return forPrediction === 'nothing' ? [] : [[key, forPrediction.pick(save[key], state, masked)]];
  });
}

function basisOf(latest: State, rulesText: string): object {
  const state = draftNow(withoutSecrets(latest));
  state.setAside = null;
  dataField.set(state, null);
  const save = saveState(state);
  const spot = spotField.of(state);
  return {
    save: {
      ...Object.fromEntries([...OPEN_KEYS.map((key) => [key, save[key]]), ...fieldsOf(state, save)]),
      offset: state.offset,
      effects: save.effects.map(masked),
      // No view shows who holds a flag. The rules can take back only what the default source, or one of theirs, holds.
      flags: save.flags.map(([name, source], index) => [
        name,
        source === DEFAULT_SOURCE || rulesText.includes(`"source":${JSON.stringify(source)}`) ? source : MASKED + index,
      ]),
    },
    spot: spot && { id: spot.id, kind: spot.kind, blocksStress: spot.blocksStress },
  };
}

/** The id is random, since a client may bring one from another server. */
const labelOf = perObject((rules: Settings) => ({
  text: JSON.stringify(rules),
  id: Math.random().toString(36),
  outline: outlineOf(sitesOf(rules), knownNames(rules, resolveSettings())),
}));

/** Tells one mirror how its character's state has changed. */
export class BasisWriter {
  readonly #runtime: CharacterRuntime;
  readonly #hostIntents: string[];
  #rules: Settings | undefined;
  #sent: object | undefined;
  /** The id of the rules that the mirror has, as it said at first. */
  #known: unknown;

  constructor(character: Character, hostIntents: string[], knownRules: unknown) {
    this.#known = knownRules;
    this.#runtime = runtimeOf(character);
    this.#hostIntents = hostIntents;
  }

  /** Brings a running world up to the present, as a command would, so that the next basis tells the exact time. */
  catchUp(): void {
    this.#runtime.world.catchUp?.();
  }

  /** Undefined if there is no need for a message: only time has passed, and none goes out anyway. */
  update(isNeeded: boolean, answer?: Answer): BasisUpdate | undefined {
    const { state } = this.#runtime;
    const { settings } = state.rules;
    const isRetuned = settings !== this.#rules;
    const { text, id, outline } = labelOf(settings);
    const basis = basisOf(state, text);
    const patch = diff(isRetuned ? undefined : this.#sent, basis);
    if (!isNeeded && !answer && !isRetuned && isOnlyTime(patch)) return undefined;
    this.#rules = settings;
    this.#sent = basis;
    const isKnown = id === this.#known;
    this.#known = id;
    return {
      ...(isRetuned && { rulesId: id, hostIntents: this.#hostIntents }),
      ...(!isKnown && { rules: settings, outline }),
      ...(patch !== undefined && { patch }),
      ...answer,
    };
  }
}

function isOnlyTime(patch: unknown): boolean {
  const { save = {}, ...rest } = (patch ?? {}) as { save?: object };
  return !Array.isArray(save) && Object.keys({ ...save, ...rest }).every((key) => CLOCKS.includes(key));
}
