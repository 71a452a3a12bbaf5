/** A second implementation of the game rules, as plain as it can be. It shares only types with the library. */

import type { CheckedCommand } from '../../machines/types/commands.js';
import type { Character } from '../../src/index.js';
import { Body, HELPLESS, type ModelSpot, type Surroundings } from './body.js';
import { adopt, spendTimeAway } from './loading.js';
import { type Numbers, TIERS, TIMERS_OF } from './numbers.js';
import { cueWinded, obey } from './obey.js';
import { pass } from './rates.js';
import { refusals } from './refusals.js';
import { expire, settle } from './settle.js';
import { tick } from './tick.js';

export interface Objector {
  gate: string;
  /** The one character that it objects for. */
  id: string;
  reason: string;
}

export class ModelWorld implements Surroundings {
  readonly bodies = new Map<string, Body>();
  readonly spots = new Map<string, ModelSpot>();
  readonly away = new Map<string, Body>();
  readonly cues: object[] = [];
  objectors: Objector[] = [];
  #sinceTick = 0;

  constructor(public numbers: Numbers) {}

  objections(id: string, gate: string) {
    return this.objectors.filter((it) => it.id === id && it.gate === gate).map((it) => it.reason);
  }

  /** Spawns a character, as it left if it has been here before. */
  join(id: string, awayMs = 0) {
    const isNew = !this.away.has(id);
    const body = this.away.get(id) ?? new Body(id, this.numbers, this);
    for (const [name, { saved }] of Object.entries(this.numbers.needs))
      if (saved === false) for (const gauges of [body.gauges, body.aside.gauges]) delete gauges[name];
    adopt(body, this.numbers);
    if (body.spot) body.spot = this.#hasRoom(body.spot.id) ? (this.spots.get(body.spot.id) as ModelSpot) : null;
    if (body.states.bonds === 'beingTied' && body.tie?.by) {
      body.states.bonds = 'tied';
      body.stop('tie');
    }
    this.away.delete(id);
    this.bodies.set(id, body);
    const { length } = this.cues;
    expire(body);
    settle(body);
    spendTimeAway(body, awayMs);
    // Where a new character starts is not news.
    if (isNew) this.cues.length = length;
  }

  #hasRoom(id: string) {
    const inside = [...this.bodies.values()].filter((other) => other.spot?.id === id);
    return inside.length < (this.spots.get(id)?.slots ?? 0);
  }

  leave(id: string) {
    const body = this.bodies.get(id) as Body;
    this.away.set(id, body);
    this.bodies.delete(id);
  }

  retune(numbers: Numbers) {
    this.numbers = numbers;
    for (const body of this.bodies.values()) {
      adopt(body, numbers);
      expire(body);
      settle(body);
    }
  }

  removeSpot(id: string) {
    this.spots.delete(id);
    for (const body of this.bodies.values()) {
      if (body.spot?.id !== id) continue;
      change(body, () => {
        body.spot = null;
        settle(body);
      });
    }
  }

  send(id: string, command: CheckedCommand) {
    const body = this.bodies.get(id) as Body;
    const reasons = refusals(body, command);
    if (reasons.length > 0) return { ok: false, reasons };
    const verdict = { ok: true };
    change(body, () => {
      Object.assign(verdict, obey(body, command));
      settle(body);
    });
    if (command.type === 'move' && isWinded(body)) cueWinded(body);
    return verdict;
  }

  advance(ms: number) {
    const bodies = [...this.bodies.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    for (let left = ms; left > 0; ) {
      const slice = Math.min(left, this.numbers.tick - this.#sinceTick);
      left -= slice;
      this.#sinceTick = (this.#sinceTick + slice) % this.numbers.tick;
      bodies.forEach(pass);
      if (this.#sinceTick > 0) continue;
      for (const body of bodies) body.age += this.numbers.tick;
      // A victim sees its captor as it is after the tick.
      const victims = bodies.filter(({ states, tie }) => states.bonds === 'beingTied' && tie?.by);
      for (const body of [...bodies.filter((it) => !victims.includes(it)), ...victims]) change(body, () => tick(body));
    }
  }

  /** The parts of a view that the rules decide. */
  view(id: string) {
    const body = this.bodies.get(id) as Body;
    const { age, states } = body;
    const left = (until: number) => (until < Infinity ? until - age : null);
    const timers = [...body.until].flatMap(([name, until]) => {
      const key = timerKey(body, name);
      return key && until < Infinity ? [[key, until - age]] : [];
    });
    return {
      age,
      states: { ...Object.fromEntries(Object.entries(states).filter(([region]) => body.has(region))), ...body.own },
      gauges: body.gauges,
      timers: Object.fromEntries(timers),
      speed: body.speed,
      weapons: body.is('arrested') ? 'confiscated' : body.is(...HELPLESS) ? 'stowed' : 'held',
      effects: body.effects
        .map((it) => `${it.name} ${it.source} ×${it.strength} ×${it.stacks} ${left(it.until)}`)
        .sort(),
      holds: [...body.holds.keys()].sort(),
      stressors: body.has('stress') ? [...body.stressors.keys()].sort() : [],
      spot: body.spot?.id ?? null,
      captor: states.bonds === 'beingTied' ? body.tie?.by : null,
      inputInverted: TIERS.indexOf(states.stress) >= 4,
      deaths: body.deaths,
    };
  }
}

function isWinded(body: Body) {
  const wantsToRun = !body.numbers.steps && (body.wish === 'jog' || body.wish === 'sprint');
  return wantsToRun && body.states.gait === 'walk' && body.is('exhausted');
}

/** Does something to a body, which is winded if that turns its run into a walk. */
function change(body: Body, work: () => void) {
  const was = isWinded(body);
  work();
  if (!was && isWinded(body)) cueWinded(body);
}

/** A timer's name in the view, if it is shown. A built-in one keeps its name from a region's. */
function timerKey(body: Body, timer: string) {
  if (!timer.startsWith('region.')) return timer.includes('.') || timer === 'retry' ? undefined : timer;
  const region = timer.slice('region.'.length);
  const taken = ['dying', ...Object.entries(TIMERS_OF).flatMap(([system, names]) => (body.has(system) ? names : []))];
  return taken.includes(region) ? `region:${region}` : region;
}

/** A real view, cut down to the same shape. */
export function asModelled(character: Character) {
  const view = character.view();
  const { age, states, speed, weapons, spot, captor, inputInverted, timers } = view;
  const gauges = Object.entries(view.gauges).map(([name, { value, min, max }]) => [name, { value, min, max }]);
  return {
    ...{ age, states, speed, weapons, spot, captor, inputInverted, timers },
    gauges: Object.fromEntries(gauges),
    effects: view.effects.map((it) => `${it.effect} ${it.source} ×${it.strength} ×${it.stacks} ${it.remaining}`).sort(),
    holds: [...view.holds].sort(),
    stressors: view.stressors.map(({ source }) => source).sort(),
    deaths: character.metrics().deaths,
  };
}
