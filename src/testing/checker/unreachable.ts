import { clamp } from '../../../machines/engine/basics/numbers.js';
import { compare } from '../../../machines/engine/basics/threshold.js';
import type { RegionSpec } from '../../../machines/engine/specs.js';
import type { CheckedCommand } from '../../../machines/types/commands.js';
import { cutsOf, samplesOf, valueOfLevel } from './model/buckets.js';
import type { Sandbox } from './model/sandbox.js';
import type { Visit } from './search/explore.js';
import type { Suspect } from './suspect.js';

/** The states that a complete search never entered, each with the nearest miss. */
export function unreachableStates(sandbox: Sandbox): Suspect[] {
  return sandbox.rules.regions.flatMap((region) =>
    [...region.states.keys()]
      .filter((name) => !sandbox.reached.get(region.name)?.has(name) && !needsOther(sandbox, region, name))
      .map((name) => explain(sandbox, region, name)),
  );
}

/** The search reads `other` as absent, so it cannot tell whether such an activity can begin. `gapsOf` says so. */
function needsOther({ links }: Sandbox, region: RegionSpec, name: string): boolean {
  return region.name === 'activity' && links.script.readAt(['activities', name, 'requires']).includes('other');
}

function explain(sandbox: Sandbox, region: RegionSpec, name: string): Suspect {
  const tag = `${region.name}.${name}`;
  const start: Visit = { state: sandbox.start, length: 0 };
  const after = (command: CheckedCommand): Visit => ({
    state: sandbox.send(start.state, command),
    parent: start,
    command,
    length: 1,
  });
  const { gauge } = region;
  const enter = gauge?.bands.find((band) => band.name === name)?.enter;
  const suspect = (why: string, visit: Visit, ...others: string[]): Suspect => ({
    kind: 'unreachable',
    message: `${tag} can never be reached${why}.`,
    states: [tag, ...others],
    gauges: gauge ? [gauge.name] : [],
    visit,
  });
  if (region.kind === 'custom') return suspect('', after({ type: 'enter', region: region.name, state: name }));
  if (!gauge || !enter) return suspect(gauge ? ': the bands cover the whole range' : '', start);

  const level = valueOfLevel(gauge, enter.level);
  const samples = samplesOf(gauge, cutsOf(sandbox.rules.settings, gauge).fine);
  const inside = samples.find((value) => compare(value, enter.is, level));
  const visit = after({ type: 'set', gauge: gauge.name, value: inside ?? clamp(level, gauge.min, gauge.max) });
  if (inside === undefined) {
    return suspect(`: it needs ${enter.is} ${level}, and ${gauge.name} runs from ${gauge.min} to ${gauge.max}`, visit);
  }
  const winner = visit.state.situation.stateOf(region.name);
  if (visit.state === start.state) return suspect('', visit);
  return suspect(`: wherever it applies, so does a later band, such as ${winner}`, visit, `${region.name}.${winner}`);
}
