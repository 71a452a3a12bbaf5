/** Refuses a stat, a maximum or a modifier that decides itself with no time passing, since it could never settle. */

import type { Path } from '../engine/basics/error.js';
import { TOO_WEAK } from '../engine/basics/tags.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { Amount, Condition } from '../engine/formulas/term.js';
import { isReadForDose } from '../engine/scope.js';
import { demand } from '../engine/settings/checks.js';
import { sitesOf } from '../schema/sites.js';
import { GAITS_BY_SPEED, type Gait } from '../types/names.js';

/** A stat is worked out by working out those that it names, so a chain of them is as deep as the call stack. */
const MAX_STAT_CHAIN = 32;

/** For each thing, such as `stat:might` or `tag:sprinting`, the things that it decides at once. */
type Graph = Map<string, Set<string>>;

export function checkCircles(rules: CompiledRules): void {
  const { stats, modifiers, needs } = rules.settings;
  if (rules.switches.length + rules.formulas.size + rules.doseFormulas.size === 0) return;
  const graph = graphOf(rules);
  const suspects: [string, Path, string][] = [
    ...Object.keys(modifiers).map((name): [string, Path, string] => [
      `modifier:${name}`,
      ['modifiers', name, 'when'],
      'its own traits decide it',
    ]),
    ...Object.keys(needs).map((name): [string, Path, string] => [
      `pause:${name}`,
      ['needs', name, 'pausedWhen'],
      "its own bands' traits decide it",
    ]),
    ...Object.keys(stats).map((name): [string, Path, string] => [
      `stat:${name}`,
      ['stats', name],
      'it depends on itself',
    ]),
    ...rules.stretchedGauges.map(({ name, need }): [string, Path, string] => [
      `max:${name}`,
      need ? ['needs', name] : [name],
      'its maximum depends on itself',
    ]),
  ];
  const doubtful = inOrAfterCircles(graph);
  for (const [start, path, problem] of suspects) {
    if (!doubtful.has(start)) continue;
    const circle = circleFrom(graph, start)?.map((it) => it.replace(/^max:(.*)/, 'maxOf($1)').replace(/^\w+:/, ''));
    demand(
      !circle,
      path,
      `${problem}: ${circle?.filter((name, index) => name !== circle[index - 1] || circle.length === 2).join(' → ')}`,
    );
  }
  let chain = Object.keys(stats).map((name) => `stat:${name}`);
  for (let length = 0; chain.length > 0; length++) {
    demand(
      length < MAX_STAT_CHAIN,
      ['stats', chain[0]?.slice(5) ?? ''],
      `ends a chain of more than ${MAX_STAT_CHAIN} stats`,
    );
    chain = [...new Set(chain.flatMap((stat) => [...(graph.get(stat) ?? [])]))].filter((it) => it.startsWith('stat:'));
  }
}

/** What is left after taking away, again and again, each thing that nothing decides. */
function inOrAfterCircles(graph: Graph): Set<string> {
  const causes = new Map<string, number>();
  for (const decided of graph.values()) for (const thing of decided) causes.set(thing, (causes.get(thing) ?? 0) + 1);
  const free = [...graph.keys()].filter((thing) => !causes.has(thing));
  for (const thing of free) {
    causes.delete(thing);
    for (const next of graph.get(thing) ?? []) {
      causes.set(next, (causes.get(next) as number) - 1);
      if (causes.get(next) === 0) free.push(next);
    }
  }
  return new Set(causes.keys());
}

function circleFrom(graph: Graph, start: string): string[] | undefined {
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const here of cameFrom.keys()) {
    for (const next of graph.get(here) ?? []) {
      if (!cameFrom.has(next)) cameFrom.set(next, here);
      if (next !== start) continue;
      const way = [start];
      for (let at: string | undefined = here; at; at = cameFrom.get(at)) way.push(at);
      return way.reverse();
    }
  }
  return undefined;
}

/** The tags that can come or go when the gait is held to `fastest`. */
function gaitTags(fastest: Gait): string[] {
  const gaits = GAITS_BY_SPEED.slice(GAITS_BY_SPEED.indexOf(fastest)).map((gait) => `gait.${gait}`);
  return fastest === 'sprint' ? [] : [...gaits, 'sprinting', ...(fastest === 'idle' ? ['moving'] : [])];
}

function graphOf(rules: CompiledRules): Graph {
  const { settings } = rules;
  const graph: Graph = new Map();
  const link = (causes: Iterable<string>, effects: readonly string[]): void => {
    for (const cause of causes) {
      const decided = graph.get(cause) ?? new Set();
      for (const effect of effects) decided.add(effect);
      graph.set(cause, decided);
    }
  };
  const asTags = (all: readonly string[]): string[] => all.map((tag) => `tag:${tag}`);
  const readBy = (setting: Amount | Condition | undefined, path: Path = []): string[] => {
    if (typeof setting !== 'string') return typeof setting === 'object' ? asTags(setting) : [];
    return [...((isReadForDose(path) ? rules.doseFormulas : rules.formulas).get(setting)?.reads ?? [])];
  };

  for (const [name, given] of Object.entries(settings.stats)) link(readBy(given), [`stat:${name}`]);
  for (const { name, need, maxFormula } of rules.gauges) {
    const reads = readBy(maxFormula);
    const isOfStats = reads.every((it) => it.startsWith('stat:'));
    demand(
      isOfStats,
      [...(need ? ['needs'] : []), name, 'max'],
      'this formula may read only stats; for anything else, use the trait `addMax`',
    );
    link(reads, [`max:${name}`]);
  }
  for (const [name, { when, tags = [] }] of Object.entries(settings.modifiers)) {
    link(readBy(when), [`modifier:${name}`]);
    link([`modifier:${name}`], asTags([name, ...tags]));
  }
  for (const [name, { pausedWhen }] of Object.entries(settings.needs))
    if (typeof pausedWhen === 'string') link(readBy(pausedWhen), [`pause:${name}`]);
  for (const { path, value: traits } of sitesOf(settings).traits) {
    const owner = path[0] === 'modifiers' ? [`modifier:${path[1]}`] : path[0] === 'needs' ? [`pause:${path[1]}`] : [];
    for (const [stat, amount] of [traits.add, traits.multiply].flatMap((table) => Object.entries(table ?? {})))
      link([...owner, ...readBy(amount, path)], [`stat:${stat}`]);
    for (const [gauge, amount] of Object.entries(traits.addMax ?? {})) {
      // A maximum that falls cuts the value, so reading the value is reading the maximum.
      const reads = readBy(amount, path).map((it) => (it === `gauge:${gauge}` ? `max:${gauge}` : it));
      link([...owner, ...reads], [`max:${gauge}`]);
    }
    link(owner, asTags(gaitTags(traits.blocks?.includes('move') ? 'idle' : (traits.fastest ?? 'sprint'))));
  }
  // What the built-in systems do with tags.
  if (settings.stamina)
    link(['max:stamina'], asTags(['stamina.normal', 'stamina.low', 'stamina.exhausted', 'exhausted']));
  link(asTags(settings.mobility.causes), asTags(['incapacitated', 'mobility.incapacitated', 'mobility.able']));
  link(asTags(TOO_WEAK), asTags(gaitTags('walk')));
  link(asTags(['down', 'catatonic']), asTags(gaitTags('idle')));
  return graph;
}
