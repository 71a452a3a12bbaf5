import type { State } from '../../../../machines/engine/state.js';
import type { Explanation } from '../../../../machines/explain/explanation.js';
import { Reader } from '../../../../machines/machine/reader.js';
import type { Watcher } from '../../../../machines/systems/hiding/spot.js';
import type { Metrics } from '../../../../machines/systems/metrics/metrics.js';
import type { Forecast, PublicView, View } from '../../../../machines/types/view.js';
import type { Links } from './links.js';
import type { Part } from './parts.js';

/** What a gate or an invariant is given in a search. It notes which parts they read, so that those are explored together. */
export class TracingReader extends Reader {
  readonly read: Set<Part> = new Set();
  /** Something was read that belongs to no one part. */
  isOpaque = false;
  readonly #state: State;
  readonly #links: Links;

  constructor(state: State, links: Links) {
    super();
    this.#state = state;
    this.#links = links;
  }

  protected get state(): State {
    return this.#state;
  }

  override get team(): string | null {
    this.isOpaque = true;
    return super.team;
  }

  override is(tag: string): boolean {
    this.#note(this.#links.granting([tag]));
    return super.is(tag);
  }

  override speed(): number {
    this.#noteSpeed();
    return super.speed();
  }

  override stat(name: string): number {
    this.#note(this.#links.behind(`stat:${name}`));
    return super.stat(name);
  }

  override explain(name: string): Explanation {
    const explanation = super.explain(name);
    const [subject = ''] = name.split('.');
    if (subject === 'speed') this.#noteSpeed();
    this.#note([...this.#links.behind(`stat:${name}`), ...this.#links.ofGauges(subject)]);
    // Any part may have a share in the number.
    this.isOpaque = true;
    return explanation;
  }

  override view(): View {
    const view = super.view();
    const { regionNamed } = this.#state.rules;
    const states = watch(view.states, (name) => this.#note(this.#links.ofRegion(regionNamed.get(name)?.index)));
    const gauges = watch(view.gauges, (name) => this.#note(this.#links.ofGauges(name)));
    return watch({ ...view, states, gauges }, (field) => {
      if (field === 'speed') this.#noteSpeed();
      else if (field !== 'states' && field !== 'gauges') this.isOpaque = true;
    });
  }

  override publicView(viewer?: { readonly team: string | null }): PublicView {
    this.isOpaque = true;
    return super.publicView(viewer);
  }

  override forecast(): Forecast {
    this.isOpaque = true;
    return super.forecast();
  }

  override metrics(): Metrics {
    this.isOpaque = true;
    return super.metrics();
  }

  override detectable(watcher: Watcher): boolean {
    this.isOpaque = true;
    return super.detectable(watcher);
  }

  override smelledFrom(nose: { distance: number; skill?: number }): number {
    this.isOpaque = true;
    return super.smelledFrom(nose);
  }

  #noteSpeed(): void {
    this.isOpaque = true;
    this.#note(this.#links.builtIn('gait'));
  }

  #note(parts: readonly Part[]): void {
    for (const part of parts) this.read.add(part);
  }
}

function watch<T extends object>(target: T, onRead: (key: string) => void): T {
  return new Proxy(target, {
    get(_, key) {
      if (typeof key === 'string') onRead(key);
      return Reflect.get(target, key);
    },
  });
}
