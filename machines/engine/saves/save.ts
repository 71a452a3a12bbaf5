import { copyOfLine } from '../basics/line.js';
import { finiteOrNull } from '../basics/numbers.js';
import { keepDrains } from '../drains.js';
import { lineAt } from '../gauges.js';
import type { SaveData, SetAside } from '../settings/save-format.js';
import { draftNow, type State } from '../state.js';

const NOTHING: SetAside = { states: [], gauges: [], ownMaxima: [], timers: [], flags: [], effects: [] };

/** A copy as JSON would have it, in which an infinite age is null. */
function asJson<T>(value: T): T {
  if (typeof value === 'number') return finiteOrNull(value) as T;
  if (Array.isArray(value)) return value.map(asJson) as T;
  return typeof value === 'object' && value !== null ? JSON.parse(JSON.stringify(value)) : value;
}

/** The character as plain JSON, as of its host's clock. It holds everything: what leaving does is done on loading. */
export function saveState(latest: State): SaveData {
  const state = draftNow(latest);
  // What has been on since the last tick still counts, should it stop straight after loading.
  keepDrains(latest, state);
  const { rules, age } = state;
  // The region of activities follows from a field.
  const regions = rules.regions.filter(({ kind }) => kind !== 'activity');
  const aside = state.setAside ? asJson(state.setAside) : NOTHING;
  const save: SaveData & Record<string, unknown> = {
    format: 1,
    id: state.id,
    profile: state.profile,
    age,
    offset: 0,
    states: [
      ...regions.map((it): [string, string] => [it.savedAs, state.situation.states[it.index] as string]),
      ...aside.states,
    ],
    gauges: [
      ...rules.gauges.map(({ name, index }): SaveData['gauges'][number] => [name, copyOfLine(lineAt(state, index))]),
      ...aside.gauges,
    ],
    ownMaxima: [...state.ownMaxima.map(([name, max]): [string, number] => [name, max]), ...aside.ownMaxima],
    owed: state.pendingDrains.filter(({ until }) => until > age).map((drain) => ({ ...drain })),
    movedUntil: state.movedUntil >= age ? state.movedUntil : null,
    timers: [
      ...state.timers.map(({ name, until, length }): SaveData['timers'][number] => [
        name,
        { until: finiteOrNull(until), length: finiteOrNull(length) },
      ]),
      ...aside.timers,
    ],
    flags: [...state.flags.map(([name, source]): [string, string] => [name, source]), ...aside.flags],
    effects: [...state.effects.map((dose) => ({ ...dose, until: finiteOrNull(dose.until) })), ...aside.effects],
    random: state.random,
  };
  if (state.awayMs > 0) save.awayMs = state.awayMs;
  for (const field of rules.fields) {
    const { key, isOptional, save: convert = asJson } = field.definition;
    const value = field.of(state);
    if (value !== rules.initialFields[field.index] || !isOptional) save[key] = convert(value, state);
  }
  return save;
}
