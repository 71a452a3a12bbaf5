import { notifyCharacter, setStandIn } from '../../../actors/scenario-hooks.js';
import { wholeTicks } from '../../../machines/engine/basics/numbers.js';
import { gaugeValue } from '../../../machines/engine/gauges.js';
import type { ActivityNews } from '../../../machines/engine/host.js';
import type { Settings } from '../../../machines/engine/specs.js';
import type { State } from '../../../machines/engine/state.js';
import type { Plugin } from '../../../machines/machine/plugins.js';
import type { ScenarioStep } from '../../../machines/scenario.js';
import type { Rules } from '../../../machines/schema/schema.js';
import type { CheckedCommand } from '../../../machines/types/commands.js';
import { type Character, createWorld, type Journal, startJournal, type World } from '../../index.js';
import { type Move, PARTNER } from './model/activities.js';
import { WHO } from './model/sandbox.js';
import type { Suspect } from './suspect.js';

/** A world whose journal supplies the steps, so that what plugins answer is in the scenario too. */
export class Stage {
  readonly world: World;
  readonly character: Character;
  readonly steps: ScenarioStep[] = [];
  readonly errors: string[] = [];
  readonly #journal: Journal;
  #copied = 0;
  /** The second character's activities that have an end, the soonest first. */
  #underWay: { endsAt: number; news: ActivityNews }[] = [];

  constructor(rules: Settings, plugins: readonly Plugin[]) {
    this.world = createWorld({ rules: rules as Rules, seed: 1, plugins });
    this.world.errors$.subscribe(({ message }) => this.errors.push(message));
    setStandIn(this.world, { id: PARTNER, asTarget: true });
    this.character = this.world.spawn(WHO);
    this.#journal = startJournal(this.character, { limit: 10_000 });
  }

  passTo(atMs: number): void {
    for (const { endsAt, news } of this.#underWay.filter((it) => it.endsAt <= atMs)) {
      this.#underWay.shift();
      this.#advanceTo(endsAt);
      notifyCharacter(this.world, WHO, { type: 'news', news: { ...news, event: 'completed' } });
    }
    this.#advanceTo(atMs);
  }

  play(atMs: number, move: Move): void {
    this.passTo(atMs);
    if (move.type !== 'news') {
      this.send(atMs, move);
      return;
    }
    const { duration, ...news } = move.news;
    const others = this.#underWay.filter((it) => it.news.activity !== news.activity);
    this.#underWay = [...others, ...(duration ? [{ endsAt: atMs + duration, news }] : [])].sort(
      (a, b) => a.endsAt - b.endsAt,
    );
    notifyCharacter(this.world, WHO, move);
  }

  #advanceTo(atMs: number): void {
    const { now, rules } = this.world;
    this.world.advance(wholeTicks(Math.max(0, atMs - now), rules.tick));
  }

  send(atMs: number, command: CheckedCommand): void {
    this.passTo(atMs);
    const { spots } = this.world;
    if (command.type === 'hide' && !spots.get(command.spot)) spots.add({ id: command.spot, kind: command.spot });
    this.character.send(command);
  }

  /** Goes to the age of a state of the search, and says whether the world agrees with it. */
  expect(state: State, { states, gauges }: Suspect, about?: string): boolean {
    this.passTo(state.age);
    const view = this.character.view();
    const regions = states
      .flatMap((tag) => tag.split('.').slice(0, -1))
      .filter((name) => Object.hasOwn(view.states, name));
    const expect = Object.fromEntries([
      ...(regions.length > 0 ? regions : ['life']).map((name) => [`states.${name}`, view.states[name]]),
      ...(states.length > regions.length ? [['tags', view.tags]] : []),
      ...gauges.map((name) => [`gauges.${name}.value`, view.gauges[name]?.value]),
    ]);
    this.note({ ...(about && { about }), expect });
    const isNear = ({ name, index }: { name: string; index: number }): boolean =>
      Math.abs((view.gauges[name]?.value as number) - gaugeValue(state, index)) < 1e-6;
    return view.tags.join() === [...state.situation.tags].sort().join() && state.rules.gauges.every(isNear);
  }

  note(step: ScenarioStep): void {
    const recorded = this.#journal.scenario().steps.slice(0, -1);
    this.steps.push(...recorded.slice(this.#copied), { at: this.world.now, ...step });
    this.#copied = recorded.length;
  }
}
