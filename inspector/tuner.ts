import { basename } from 'node:path';
import type { World } from '../actors/world.js';
import { VitalchartError } from '../machines/engine/basics/error.js';
import type { Rules } from '../machines/schema/schema.js';
import { MAX_RULES_LENGTH, type Problem, type Tuning } from './protocol.js';
import { type RulesSource, rulesSources } from './rules-source.js';
import { type Reading, readRulesText, textOf } from './rules-text.js';

const MAX_UNDOS = 20;

interface RulesVersion {
  readonly rules: Rules;
  /** The file that they came from, or are an edit of. */
  readonly source: RulesSource | undefined;
  /** As it was typed, comments and all. Rules from no file get theirs when a page first asks. */
  text?: string | undefined;
}

function hostVersion({ rules }: World): RulesVersion {
  const source = rulesSources.get(rules);
  return source && source.text.length <= MAX_RULES_LENGTH
    ? { rules, source, text: source.text }
    : { rules, source: undefined };
}

/** Retunes a world for all its pages, and remembers the way back. */
export class Tuner {
  readonly #world: World;
  #running: RulesVersion;
  #earlier: RulesVersion[] = [];
  #revision = 0;

  constructor(world: World) {
    this.#world = world;
    this.#running = hostVersion(world);
  }

  /** Changes whenever the running rules do, whoever changed them. */
  get revision(): number {
    this.#noticeHost();
    return this.#revision;
  }

  get tuning(): Tuning {
    const { revision } = this;
    this.#running.text ??= textOf(this.#running.rules);
    const name = basename(this.#running.source?.file ?? '');
    const fileName = name.includes('.') ? name : 'rules.yaml';
    return { revision, text: this.#running.text, fileName, undos: this.#earlier.length };
  }

  read(text: string): Reading {
    this.#noticeHost();
    return readRulesText(text, this.#running.source);
  }

  /** Bad rules change nothing. */
  apply(text: string): Problem | undefined {
    const { rules, problem } = this.read(text);
    if (problem) return problem;
    this.#run({ rules, text, source: this.#running.source }, [...this.#earlier, this.#running].slice(-MAX_UNDOS));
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
    this.#running = hostVersion(this.#world);
    this.#earlier = [];
    this.#revision++;
  }
}
