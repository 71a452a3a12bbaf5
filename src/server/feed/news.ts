import type { Patch } from '../../client/patch.js';

export type Entry = [id: string, patch: Patch];

/**
 * The patches that a viewer has yet to be sent. Viewers that are given the same ones in turn end up with the same
 * object, so a message is put together once for all of them.
 */
export class News {
  readonly #earlier: News | undefined;
  readonly #last: Entry | undefined;
  #latest: News | undefined;
  #patches: Entry[] | undefined;

  constructor(earlier?: News, last?: Entry) {
    this.#earlier = earlier;
    this.#last = last;
  }

  with(entry: Entry): News {
    if (!this.#latest || this.#latest.#last !== entry) this.#latest = new News(this, entry);
    return this.#latest;
  }

  get patches(): Entry[] {
    if (this.#patches) return this.#patches;
    const patches: Entry[] = [];
    for (let news: News = this; news.#earlier; news = news.#earlier) patches.push(news.#last as Entry);
    this.#patches = patches.reverse();
    return patches;
  }
}
