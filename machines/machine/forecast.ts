import { round9 } from '../engine/basics/numbers.js';
import { HELPLESS } from '../engine/basics/tags.js';
import { lineAt } from '../engine/gauges.js';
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

/** What a forecast takes from the situation alone. */
const situationOf = perSituation(({ situation, rules }) => ({
  // The copy has a layout that is quick to copy again.
  states: { ...Object.fromEntries(rules.regions.map(({ name, index }) => [name, situation.states[index]])) },
  tags: [...situation.tags].sort(),
  withBar: rules.gauges.filter((gauge) => {
    if (gauge.hud === 'never' || (gauge.need && situation.isPaused(gauge))) return false;
    return gauge.hud !== 'inBand' || gauge.bands.some(({ name }) => name === situation.stateOf(gauge.name));
  }),
}));

export function sortedTags(state: State): readonly string[] {
  return situationOf(state).tags;
}

const VIEWS = SYSTEMS.flatMap(({ view }) => view ?? []);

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

/** A caller may keep it, and change anything but a line, which is the state's own. */
export function forecastOf(whole: State): Forecast {
  const state = withoutSecrets(whole);
  const { states, tags, withBar } = situationOf(state);
  const lines: Record<string, Line> = {};
  for (const { name, index } of state.rules.gauges) lines[name] = lineAt(state, index);
  const { deadlines, readyAt, cooldownLengths } = timersOf(state);
  const forecast = {
    id: state.id,
    states: { ...states },
    tags: [...tags],
    lines,
    weapons: weaponsOf(state),
    deadlines,
    readyAt,
    cooldownLengths,
    hud: withBar.map(({ name, hud, start, index }) => ({
      gauge: name,
      hiddenAt: hud === 'whenChanged' ? round9(start ?? lineAt(state, index).max) : null,
    })),
  } as Forecast;
  for (const write of VIEWS) write(state, forecast);
  return forecast;
}
