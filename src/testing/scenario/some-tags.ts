/** An expectation of some of a character's tags, such as `{ has: tied, lacks: [dying, dead] }`. */

import { type Path, quote } from '../../../machines/engine/basics/error.js';
import { expectName } from '../../../machines/engine/basics/nearest.js';
import { isRecord } from '../../../machines/engine/basics/own.js';
import { demand } from './within.js';

interface SomeTags {
  has?: string[];
  lacks?: string[];
}

const KEYS = ['has', 'lacks'];

export const SOME_TAGS_HINT = 'to test for one tag, write { has: TAG } or { lacks: TAG }';

export function isSomeTags(value: unknown): value is SomeTags {
  return isRecord(value) && KEYS.some((key) => key in value);
}

/** Each key takes one tag or a list. An unknown tag is an error, since every character lacks it. */
export function readSomeTags(given: object, known: ReadonlySet<string>, at: Path): SomeTags {
  const entries = Object.entries(given).map(([key, value]) => {
    const path = [...at, key];
    expectName('invalidScenario', 'key', new Set(KEYS), path, key);
    const tags: unknown[] = [value].flat();
    demand(tags.length > 0, path, 'must not be empty');
    for (const tag of tags) {
      demand(typeof tag === 'string', path, `expected a tag, got ${quote(tag)}`);
      expectName('invalidScenario', 'tag', known, path, String(tag));
    }
    return [key, tags];
  });
  return Object.fromEntries(entries);
}

export function hasSomeTags(tags: readonly unknown[], { has = [], lacks = [] }: SomeTags): boolean {
  return has.every((tag) => tags.includes(tag)) && !lacks.some((tag) => tags.includes(tag));
}
