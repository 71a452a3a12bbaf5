import { roll, seedFor } from '../../../machines/engine/basics/random.js';
import type { Wish } from '../../../machines/types/names.js';
import { type Character, type Command, type Rules, VitalchartError, type World } from '../../index.js';

/** A piece of a bot's life. It yields the milliseconds to wait. */
export type Script = Generator<number, void>;

/** A character, with the luck and the patience that its scripts need. */
export class Bot {
  readonly character: Character;
  readonly world: World;
  /** The state of its generator. */
  random: number;
  /** The demo's plugin keeps it from getting up until this age. */
  tasedUntil = 0;
  #wish: Wish = 'idle';
  /** Undefined once it has seen other rules. */
  #firstRules: Rules | undefined;

  constructor(world: World, id: string, seed: string) {
    this.world = world;
    this.character = world.spawn(id);
    this.#firstRules = this.character.rules;
    this.random = seedFor(`bots:${seed}`, id);
  }

  get rules(): Rules {
    return this.character.rules;
  }

  is(tag: string): boolean {
    return this.character.is(tag);
  }

  /** After a change of rules a script may name what is gone. It must still run to its end, where it undoes what it did. */
  send(command: Command): boolean {
    if (this.rules !== this.#firstRules) this.#firstRules = undefined;
    try {
      return this.character.send(command).ok;
    } catch (error) {
      if (this.#firstRules || !(error instanceof VitalchartError && error.code === 'invalidCommand')) throw error;
      return false;
    }
  }

  between(low: number, high: number): number {
    return low + roll(this) * (high - low);
  }

  chance(probability: number): boolean {
    return roll(this) < probability;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[Math.floor(roll(this) * items.length)];
  }

  move(gait: Wish): void {
    this.#wish = gait;
    if (!this.rules.steps) this.send({ type: 'move', gait });
  }

  /** Sets a gauge to a share of its range. */
  fill(gauge: string, share: number): void {
    const { min = 0, max = 0 } = this.character.view().gauges[gauge] ?? {};
    this.send({ type: 'set', gauge, value: Math.round(min + (max - min) * share) });
  }

  /** Lets time pass. Under rules that move by tiles, it keeps stepping meanwhile. */
  *wait(seconds: number): Script {
    let leftMs = seconds * 1000;
    while (this.rules.steps && this.#wish !== 'idle' && leftMs > 0) {
      const verdict = this.character.send({ type: 'step', run: this.#wish === 'sprint' });
      const cooldownMs = (verdict.ok && verdict.cooldown) || 500;
      leftMs -= cooldownMs;
      yield cooldownMs;
    }
    if (leftMs > 0) yield leftMs;
  }

  /** Waits for a tag to be on or off, but not for ever: anyone can interfere from the inspector. */
  *until(tag: string, isOn: boolean, mostSeconds: number): Script {
    for (let waited = 0; waited < mostSeconds && this.is(tag) !== isOn; waited++) yield* this.wait(1);
  }
}
