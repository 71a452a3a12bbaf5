import { copyOfLine } from '../engine/basics/line.js';
import { round9 } from '../engine/basics/numbers.js';
import { HELPLESS } from '../engine/basics/tags.js';
import { lineAt } from '../engine/gauges.js';
import type { GaugeSpec } from '../engine/specs.js';
import { is, perSituation, type State } from '../engine/state.js';
import { ACTION_COOLDOWN, COOLDOWN, RATE_DELAY, REGION_TIMER } from '../engine/timers.js';
import { TARGET_TIMER, withoutSecrets } from '../systems/activities/links.js';
import { SYSTEMS } from '../systems/list.js';
import type { Facts } from '../types/systems.js';
import type { Forecast, Line } from '../types/view.js';

export function weaponsOf(state: State): Facts['weapons'] {
  if (is(state, 'arrested')) return 'confiscated';
  return state.situation.meets(HELPLESS) ? 'stowed' : 'held';
}

function hudOf(state: State, gauge: GaugeSpec): Forecast['hud'] {
  const { name, hud, start, index } = gauge;
  if (hud === 'never' || (gauge.need && state.situation.isPaused(gauge))) return [];
  if (hud === 'inBand' && !gauge.bands.some((band) => band.name === state.situation.stateOf(name))) return [];
  return [{ gauge: name, hiddenAt: hud === 'whenChanged' ? round9(start ?? lineAt(state, index).max) : null }];
}

/** A region or an action that is named like a built-in timer is shown as `region:NAME` or `action:NAME`. */
function timersOf({ timers, rules }: State): Pick<Forecast, 'deadlines' | 'readyAt' | 'cooldownLengths'> {
  const deadlines: Forecast['deadlines'] = {};
  const readyAt: Forecast['readyAt'] = {};
  const cooldownLengths: Forecast['cooldownLengths'] = {};
  const keyOf = (name: string, bare: string, builtIn: string): string =>
    name !== builtIn && rules.timers.get(builtIn)?.isOn ? name.replace('.', ':') : bare;
  for (const { name, until, length } of timers) {
    const isTarget = name.startsWith(TARGET_TIMER);
    const shown = isTarget || name.startsWith(REGION_TIMER) ? 'withBar' : rules.timers.get(name)?.shown;
    if (until === Infinity || shown === 'never' || name.startsWith(RATE_DELAY)) continue;
    const bare = name.slice(name.indexOf('.') + 1);
    if (name.startsWith(COOLDOWN) || name.startsWith(ACTION_COOLDOWN)) {
      const key = keyOf(name, bare, COOLDOWN + bare);
      readyAt[key] = until;
      cooldownLengths[key] = length;
    } else deadlines[isTarget ? `target:${bare}` : keyOf(name, bare, bare)] = { until, length: shown ? length : null };
  }
  return { deadlines, readyAt, cooldownLengths };
}

export const sortedTags = perSituation(({ situation }) => [...situation.tags].sort());

/** Everything in it is a fresh copy, so a caller may keep or change it. */
export function forecastOf(whole: State): Forecast {
  const state = withoutSecrets(whole);
  const { situation, rules } = state;
  const states: Record<string, string | undefined> = {};
  for (const { name, index } of rules.regions) states[name] = situation.states[index];
  const lines: Record<string, Line> = {};
  for (const { name, index } of rules.gauges) lines[name] = copyOfLine(lineAt(state, index));
  const { deadlines, readyAt, cooldownLengths } = timersOf(state);
  const forecast = {
    id: state.id,
    states,
    tags: [...sortedTags(state)],
    lines,
    weapons: weaponsOf(state),
    deadlines,
    readyAt,
    cooldownLengths,
    hud: rules.gauges.flatMap((gauge) => hudOf(state, gauge)),
  };
  for (const { view } of SYSTEMS) if (view) Object.assign(forecast, view(state));
  return forecast as Forecast;
}
