import { publicViewAt } from '../../machines/engine/basics/view-at.js';
import type { PublicForecast, PublicView } from '../../machines/types/view.js';

/** Public views by id. Whenever one is read, those with bars are first brought up to the present. */
export class Others extends Map<string, PublicView> {
  readonly forecasts: Map<string, PublicForecast> = new Map();
  /** Those that change with time alone. */
  readonly #moving = new Map<string, PublicForecast>();
  readonly #now: () => number;
  #shownAt = 0;

  /** `now` gives the world's time. */
  constructor(now: () => number) {
    super();
    this.#now = now;
  }

  /** Takes a new forecast, or none for a character that is no longer seen. */
  follow(id: string, forecast: PublicForecast | undefined): void {
    if (forecast?.lines || forecast?.effects || forecast?.activity?.until) this.#moving.set(id, forecast);
    else this.#moving.delete(id);
    if (forecast) {
      this.forecasts.set(id, forecast);
      this.set(id, publicViewAt(forecast, this.#catchUp()));
    } else {
      this.forecasts.delete(id);
      this.delete(id);
    }
  }

  #catchUp(): number {
    const now = this.#moving.size > 0 ? this.#now() : this.#shownAt;
    if (now === this.#shownAt) return now;
    this.#shownAt = now;
    for (const [id, forecast] of this.#moving) this.set(id, publicViewAt(forecast, now));
    return now;
  }

  override get(id: string): PublicView | undefined {
    this.#catchUp();
    return super.get(id);
  }

  override entries(): MapIterator<[string, PublicView]> {
    this.#catchUp();
    return super.entries();
  }

  override values(): MapIterator<PublicView> {
    this.#catchUp();
    return super.values();
  }

  override forEach(visit: (view: PublicView, id: string, all: this) => void, thisArg?: unknown): void {
    for (const [id, view] of this) visit.call(thisArg, view, id, this);
  }

  override [Symbol.iterator](): MapIterator<[string, PublicView]> {
    return this.entries();
  }
}
