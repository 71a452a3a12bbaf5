/**
 * What the rules' formulas and reactions read and send. Things are named as in a formula's `reads`, such as `gauge:food`,
 * and also as `modifier:NAME`, `region:NAME`, `action:NAME`, `activity:NAME`, `targetOf:NAME` and `cue:TYPE`.
 */

import type { Path } from '../../../../machines/engine/basics/error.js';
import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import type { Condition } from '../../../../machines/engine/formulas/term.js';
import type { ReactionEntry } from '../../../../machines/engine/settings/reactions.js';
import { sitesOf } from '../../../../machines/schema/sites.js';
import { formulasOf, isWithin, type PlacedFormula } from './formulas.js';

/** One command of a reaction. Its numbers may be formulas. */
export interface Sent {
  readonly command: ReactionEntry;
  /** The whole reaction, and where it is. */
  readonly list: readonly ReactionEntry[];
  readonly path: Path;
  /** What decides whether it is sent, and with which numbers. */
  readonly reads: readonly string[];
}

const HOLDERS: Readonly<Record<string, string>> = {
  needs: 'region',
  regions: 'region',
  effects: 'effect',
  modifiers: 'modifier',
  actions: 'action',
  stats: 'stat',
  activities: 'activity',
};

/** `food`, of `gauge:food`. */
export function bareName(thing: string): string {
  return thing.slice(thing.indexOf(':') + 1);
}

/** The thing that a setting belongs to. */
export function holderOf([section, name, side]: Path): string {
  const kind = section === 'activities' && side === 'target' ? 'targetOf' : HOLDERS[section as string];
  return kind ? `${kind}:${name}` : `system:${section}`;
}

export class Script {
  readonly formulas: readonly PlacedFormula[];
  /** Those outside reactions, which hold for as long as their holder does. */
  readonly standing: readonly PlacedFormula[];
  readonly sent: Sent[] = [];
  /** For a stat, a maximum, a modifier or its tag: what it is worked out from. */
  readonly #inputs = new Map<string, string[]>();

  constructor(rules: CompiledRules) {
    const { traits, reaction } = sitesOf(rules.settings);
    this.formulas = formulasOf(rules);
    this.standing = this.formulas.filter(({ path }) => !reaction.some((site) => isWithin(path, site.path)));
    for (const name of Object.keys(rules.settings.stats)) this.#derive(`stat:${name}`, this.readAt(['stats', name]));
    for (const [name, { when, tags = [] }] of Object.entries(rules.settings.modifiers)) {
      const path = ['modifiers', name];
      this.#derive(holderOf(path), [...this.readBy(when, [...path, 'when']), ...this.readAt(path, this.standing)]);
      for (const tag of [name, ...tags]) this.#derive(`tag:${tag}`, [holderOf(path)]);
    }
    this.#derive(
      'tag:activity.idle',
      Object.keys(rules.settings.activities).map((name) => `activity:${name}`),
    );
    for (const { path, value } of traits) {
      for (const key of ['add', 'multiply', 'addMax'] as const) {
        for (const name of Object.keys(value[key] ?? {})) {
          const inputs = [holderOf(path), ...this.readAt([...path, key, name])];
          this.#derive(`${key === 'addMax' ? 'max' : 'stat'}:${name}`, inputs);
        }
      }
    }
    for (const { path, value: list } of reaction) {
      const cue = path.at(-2) === 'on' && path.length > 3 ? [`cue:${path.at(-1)}`] : [];
      this.#readReaction(list, path, { list, path, reads: [holderOf(path), ...cue] });
    }
  }

  /** The things, with all that they are worked out from. */
  expand(things: Iterable<string>): Set<string> {
    const all = new Set(things);
    for (const thing of all) for (const input of this.#inputs.get(thing) ?? []) all.add(input);
    return all;
  }

  /** What the formulas at a place, or within it, read. */
  readAt(place: Path, among: readonly PlacedFormula[] = this.formulas): string[] {
    return among.flatMap(({ path, formula }) => (isWithin(path, place) ? [...formula.reads] : []));
  }

  readBy(condition: Condition | undefined, path: Path): string[] {
    return typeof condition === 'object' ? condition.map((tag) => `tag:${tag}`) : this.readAt(path);
  }

  /** The commands of one type that reactions send. */
  sends(type: string): ReactionEntry[] {
    return this.sent.flatMap(({ command }) => (command.type === type ? [command] : []));
  }

  #derive(thing: string, inputs: readonly string[]): void {
    this.#inputs.set(thing, [...(this.#inputs.get(thing) ?? []), ...inputs]);
  }

  #readReaction(entries: readonly ReactionEntry[], at: Path, outer: Omit<Sent, 'command'>): void {
    for (const [index, { if: condition, do: inner, else: otherwise = [], ...command }] of entries.entries()) {
      const reads = [...outer.reads, ...this.readBy(condition as Condition | undefined, [...at, index, 'if'])];
      this.#readReaction(otherwise as ReactionEntry[], [...at, index, 'else'], { ...outer, reads });
      if (inner) this.#readReaction(inner as ReactionEntry[], [...at, index, 'do'], { ...outer, reads });
      // What is done to another character is not searched.
      else if (command.to !== 'other')
        this.sent.push({ ...outer, command, reads: [...reads, ...this.readAt([...at, index])] });
    }
  }
}
