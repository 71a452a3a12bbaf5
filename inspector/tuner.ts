import type { World } from '../actors/world.js';
import { VitalchartError } from '../machines/engine/basics/error.js';
import type { Rules } from '../machines/schema/schema.js';
import type { Problem, Tuning } from './protocol.js';
import { readRulesText, textOf } from './rules-text.js';

const MAX_UNDOS = 20;

interface RulesVersion {
  readonly rules: Rules;
  /** As it was typed, comments and all. The host's own rules get theirs when a page first asks. */
  text?: string;
}

/** Retunes a world for all its pages, and remembers the way back. */
export class Tuner {
  readonly #world: World;
  #running: RulesVersion;
  #earlier: RulesVersion[] = [];
  #revision = 0;

  constructor(world: World) {
    this.#world = world;
    this.#running = { rules: world.rules };
  }

  /** Changes whenever the running rules do, whoever changed them. */
  get revision(): number {
    this.#noticeHost();
    return this.#revision;
  }

  get tuning(): Tuning {
    const { revision } = this;
    this.#running.text ??= textOf(this.#running.rules);
    return { revision, text: this.#running.text, undos: this.#earlier.length };
  }

  /** Bad rules change nothing. */
  apply(text: string): Problem | undefined {
    const { rules, problem } = readRulesText(text);
    if (problem) return problem;
    this.#noticeHost();
    this.#run({ rules, text }, [...this.#earlier, this.#running].slice(-MAX_UNDOS));
    return undefined;
  }

  undo(): void {
    this.#noticeHost();
    const last = this.#earlier.at(-1);
    if (!last) throw new VitalchartError('misuse', 'There is no change of rules to undo.');
    this.#run(last, this.#earlier.slice(0, -1));
  }

  #run(version: RulesVersion, earlier: RulesVersion[]): void {
    this.#world.retune(version.rules);
    this.#running = version;
    this.#earlier = earlier;
    this.#revision++;
  }

  /** A retune by the host is not ours to undo, so the way back ends there. */
  #noticeHost(): void {
    if (this.#world.rules === this.#running.rules) return;
    this.#running = { rules: this.#world.rules };
    this.#earlier = [];
    this.#revision++;
  }
}
