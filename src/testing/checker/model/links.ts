/** Which parts influence which. `link-rules.ts` adds what the rules say, and the sandbox what plugins are seen to read. */

import type { State } from '../../../../machines/engine/state.js';
import type { CommandType } from '../../../../machines/types/commands.js';
import type { PlacedFormula } from './formulas.js';
import type { Part } from './parts.js';
import type { Script } from './script.js';

export class Links {
  readonly parts: readonly Part[];
  readonly script: Script;
  /** Parts that can keep a character from moving, or from getting its strength back. */
  readonly hinderers: Set<Part> = new Set();
  /** Parts that are read together: by each invariant, as far as has been seen, and by each modifier. */
  readonly watched: Map<string, Set<Part>> = new Map();
  /** What the commands of each reaction act on, by its list in the settings. */
  readonly movedBy: Map<object, Part[]> = new Map();
  /** The formulas that bear on each part for as long as it stands, by its index. */
  readonly formulas: readonly PlacedFormula[][];
  /** Timers that a reaction starts with no end. The host has no part in those. */
  readonly endlessTimers: Set<string> = new Set();
  /** Parts with a gate that read something we cannot trace, and so may depend on anything. */
  readonly #opaque: Set<Part> = new Set();
  /** Rises whenever a link is found. */
  version = 0;
  readonly #sources: Set<Part>[];
  readonly #authoredSources: Set<Part>[];
  readonly #scriptedSources: Set<Part>[];
  readonly #behind = new Map<string, Part[]>();

  constructor(parts: readonly Part[], script: Script) {
    this.parts = parts;
    this.script = script;
    this.formulas = parts.map(() => []);
    this.#sources = parts.map(({ dependsOn = [] }) => new Set(this.builtIn(...dependsOn)));
    for (const part of parts) this.#sources[part.index]?.delete(part);
    this.#authoredSources = parts.map(() => new Set());
    this.#scriptedSources = parts.map(() => new Set());
    for (const part of this.builtIn('still', 'helpless', 'gait')) this.hinderers.add(part);
  }

  /** What acts on a part directly. `authored` leaves out what the engine does under any rules. */
  sourcesOf(part: Part, authored = false): ReadonlySet<Part> {
    return (authored ? this.#authoredSources : this.#sources)[part.index] as Set<Part>;
  }

  /** The parts, with all that could still act on them once the host stops sending commands. */
  coneOf(seeds: Iterable<Part>, state: State): Part[] {
    const cone = new Set(seeds);
    for (const part of cone) {
      for (const source of this.#scriptedSources[part.index] as Set<Part>) cone.add(source);
      if (part.isFrozen?.(state)) continue;
      for (const source of this.#opaque.has(part) ? this.parts : this.sourcesOf(part)) cone.add(source);
    }
    return [...cone].sort((a, b) => a.index - b.index);
  }

  add(sources: readonly Part[], targets: readonly Part[]): void {
    for (const target of targets) {
      for (const source of sources) {
        if (source === target || this.sourcesOf(target, true).has(source)) continue;
        this.#sources[target.index]?.add(source);
        this.#authoredSources[target.index]?.add(source);
        this.version++;
      }
    }
  }

  /** A link that holds under any rules. */
  addBuiltIn(sources: readonly Part[], target: Part): void {
    for (const source of sources) this.#sources[target.index]?.add(source);
  }

  /** A link by a formula or a reaction, which moves even a part that is frozen. */
  addScripted(sources: readonly Part[], targets: readonly Part[]): void {
    this.add(sources, targets);
    for (const { index } of targets) for (const source of sources) this.#scriptedSources[index]?.add(source);
  }

  addOpaque(parts: readonly Part[]): void {
    const { size } = this.#opaque;
    for (const part of parts) this.#opaque.add(part);
    this.version += this.#opaque.size - size;
  }

  named(name: string): Part[] {
    return this.parts.filter((part) => part.name === name);
  }

  /** By name or by role. */
  builtIn(...names: string[]): Part[] {
    return this.parts.filter(
      ({ isBuiltIn, name, roles = [] }) => isBuiltIn && [name, ...roles].some((it) => names.includes(it)),
    );
  }

  /** The parts that decide these things of the script. For a modifier or a derived stat, those that it reads. */
  behind(...things: string[]): Part[] {
    return things.flatMap((thing) => {
      let parts = this.#behind.get(thing);
      if (!parts) {
        const all = this.script.expand([thing]);
        // Life, at index 0, is left out: it is paired with every part anyway.
        parts = this.parts.filter(({ index, things: own }) => index > 0 && own.some((it) => all.has(it)));
        this.#behind.set(thing, parts);
      }
      return parts;
    });
  }

  granting(tags: readonly string[] = []): Part[] {
    return this.behind(...tags.map((tag) => `tag:${tag}`));
  }

  ofGauges(...names: string[]): Part[] {
    return this.parts.filter(({ gauge }) => gauge && names.includes(gauge.name));
  }

  ofRegion(index: number | undefined): Part[] {
    return this.parts.filter(({ regions }) => regions.includes(index as number));
  }

  /** The parts in which a refusal of this command can matter to a player. */
  gatedBy(type: CommandType): Part[] {
    if (type === 'recapacitate') return this.builtIn('mobility');
    if (type === 'hide') return this.builtIn('hiding');
    return this.parts.filter(({ intents }) => intents?.some((intent) => intent.type === type));
  }
}
