/** The product of all parts is far too large, so the search takes a few at a time: those that act on each other. */
import type { Links } from './links.js';
import type { Part } from './parts.js';

export type Group = readonly Part[];

/** A chain of the rules' own making is explored whole, if it is estimated to have no more states than this. */
const WHOLE_CHAIN_STATES = 4000;
/** Far more than any search could finish. */
const MAX_GROUPS = 200_000;

/**
 * The groups to explore, the smallest first. `everyPair` is for users' code, whose reads cannot all be traced.
 * `isWhole` is false if there were too many to list.
 */
export function groupsOf(links: Links, size: number, everyPair: boolean): { groups: Group[]; isWhole: boolean } {
  const { parts } = links;
  const groups = new Map<string, Group>();
  const add = (members: Iterable<Part>): void => {
    const group = [...new Set(members)].sort((a, b) => a.index - b.index);
    if (group.length > 0) groups.set(nameOf(group), group);
  };
  for (const part of parts) add([part]);
  if (size > 1) for (const a of everyPair ? parts : parts.slice(0, 1)) for (const b of parts) add([a, b]);

  // A group grows by whatever acts on one of its members, or on the same outcome.
  const grow = (first: Iterable<Part>, peers: Iterable<Part>): void => {
    let layer: Group[] = [...first].map((part) => [part]);
    for (let count = 1; count < size && groups.size < MAX_GROUPS; count++) {
      const next = new Map<string, Group>();
      for (const group of layer) {
        for (const other of [...peers, ...group.flatMap((member) => [...links.sourcesOf(member)])]) {
          if (group.includes(other) || next.size >= MAX_GROUPS) continue;
          const larger = [...group, other].sort((a, b) => a.index - b.index);
          next.set(nameOf(larger), larger);
        }
      }
      layer = [...next.values()];
      for (const group of layer) add(group);
    }
  };
  grow(parts, []);
  for (const peers of [links.hinderers, ...links.watched.values()]) grow(peers, peers);

  const seeds = [...parts.map((part) => [part]), [...links.hinderers].filter(({ isBuiltIn }) => !isBuiltIn)];
  const chains = [
    ...seeds.map((seed) => chainOf(links, seed)),
    ...[...links.watched.values()].map((read) => [...read]),
  ];
  for (const chain of chains) if (size > 1 && estimatedStates(chain) <= WHOLE_CHAIN_STATES) add(chain);
  return { groups: [...groups.values()].sort((a, b) => a.length - b.length), isWhole: groups.size < MAX_GROUPS };
}

export function nameOf(group: Group): string {
  return group.map(({ name }) => name).join(' + ');
}

/** The seeds and all that the rules let act on them. It goes no further than the first built-in part on a path. */
function chainOf(links: Links, seeds: readonly Part[]): Group {
  const chain = new Set(seeds);
  for (const part of chain) {
    if (part.isBuiltIn && !seeds.includes(part)) continue;
    for (const source of links.sourcesOf(part, true)) chain.add(source);
  }
  return [...chain];
}

/** A rough count of a group's states. */
function estimatedStates(group: Group): number {
  return group.reduce((product, { coarseMoves }) => product * Math.max(2, coarseMoves.length), 1);
}
