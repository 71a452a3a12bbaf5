/** Taking up a set of rules, at a spawn or a retune, and time away. */
import type { ByName } from '../support/random-rules.js';
import type { Body, Gauge } from './body.js';
import { INITIAL, type Numbers, TIMERS_OF } from './numbers.js';
import { moveNeedAway } from './rates.js';
import { expire, freeBonds, settle, startRegionTimer } from './settle.js';

/** Every gauge that the rules have, as it starts. */
export function freshGauges(body: Body) {
  const { needs } = body.numbers;
  const ranges: ByName<{ min?: number; max?: number; start?: number }> = {
    health: {},
    stamina: {},
    ...(body.has('stress') && { stress: { start: 0 } }),
    ...(body.has('flashlight') && { battery: {} }),
    ...needs,
  };
  const gauges: ByName<Gauge> = {};
  for (const [name, { min = 0, max: usual = 100, start }] of Object.entries(ranges)) {
    const max = body.ownMaxima[name] ?? usual;
    gauges[name] = { value: Math.min(max, start ?? max), min, max };
  }
  return gauges;
}

function takeGauges(body: Body) {
  const old = { ...body.aside.gauges, ...body.gauges };
  body.gauges = freshGauges(body);
  const fresh = Object.keys(body.gauges).filter((name) => !(name in old));
  for (const name in body.gauges) {
    if (name in old) body.set(name, old[name].value);
    delete old[name];
  }
  body.aside.gauges = old;
  return fresh;
}

function takeTimers(body: Body) {
  const all = [...body.aside.until, ...body.until];
  const isKnown = ([timer]: [string, number]) =>
    timer.startsWith('region.')
      ? timer.slice('region.'.length) in body.numbers.regions
      : !body.numbers.off.some((system) => TIMERS_OF[system]?.includes(timer));
  body.until = new Map(all.filter(isKnown));
  body.aside.until = new Map(all.filter((it) => !isKnown(it)));
}

/** A state that a region lacks is kept with its timer. The first that was kept is the one that comes back. */
function takeRegion(body: Body, name: string, old: string | undefined) {
  const { initial, states } = body.numbers.regions[name];
  const { lacked } = body.aside;
  const [timer, kept] = [`region.${name}`, lacked.get(name)];
  let state = old;
  if (kept && kept.state in states) {
    state = kept.state;
    lacked.delete(name);
    body.stop(timer);
    if (kept.until !== undefined) body.until.set(timer, kept.until);
  } else if (old !== undefined && !(old in states)) {
    if (!kept) lacked.set(name, { state: old, until: body.until.get(timer) });
    state = undefined;
    body.stop(timer);
  }
  body.own[name] = state ?? initial;
  if (states[body.own[name]].duration === undefined) body.stop(timer);
  else if (!body.runs(timer) && !(body.dead && state)) startRegionTimer(body, name);
}

/** Sets aside what the rules lack, and brings back what they have again. It is silent, and does not settle. */
export function adopt(body: Body, numbers: Numbers) {
  const { aside } = body;
  for (const region in INITIAL) if (body.has(region)) aside.states[region] = body.states[region];
  body.numbers = numbers;
  const fresh = takeGauges(body);
  takeTimers(body);
  for (const region in INITIAL) {
    const isKept = body.has(region) && !(region === 'stress' && fresh.includes(region));
    body.states[region] = (isKept && aside.states[region]) || INITIAL[region];
    if (body.has(region)) delete aside.states[region];
  }
  if (body.states.life === 'dying' && numbers.dyingMs === 0) body.states.life = 'alive';
  if (!body.has('hiding')) body.spot = null;

  aside.own = { ...aside.own, ...body.own };
  body.own = {};
  for (const [name, { bands }] of Object.entries(numbers.needs)) {
    body.own[name] = aside.own[name] in bands && !fresh.includes(name) ? aside.own[name] : 'ok';
  }
  for (const name in numbers.regions) takeRegion(body, name, aside.own[name]);
  for (const name in body.own) delete aside.own[name];

  const doses = [...body.effects, ...aside.effects];
  body.effects = doses.filter(({ name }) => name in numbers.effects);
  aside.effects = doses.filter(({ name }) => !(name in numbers.effects));
  // Arrest replaces bonds, also when the sentence was set aside while the character was tied.
  if ((body.until.get('arrest') ?? 0) > body.age && body.has('bonds')) {
    body.states.bonds = 'free';
    freeBonds(body);
  }
}

/** The timer that ends each built-in state. */
const ENDED_BY: ByName<string> = {
  ...{ arrested: 'arrest', beingTied: 'tie', dozing: 'sleep', catatonic: 'catatonic' },
  ...{ entering: 'hiding', exiting: 'hiding', peeking: 'peek' },
};

/** The body as its needs see it while away: still, and without whatever has an end that does not come nearer. */
function atRest(body: Body, running: string[]): Body {
  const isStopped = (timer: string) => Number.isFinite(body.until.get(timer)) && !running.includes(timer);
  const without = (states: ByName<string>, timerOf: (region: string, state: string) => string) =>
    Object.fromEntries(Object.entries(states).map(([name, it]) => [name, isStopped(timerOf(name, it)) ? '' : it]));
  const { posture, bonds } = body.states;
  return Object.assign(Object.create(body), {
    states: {
      ...without(body.states, (_, state) => ENDED_BY[state]),
      gait: 'idle',
      posture: posture === 'crouching' || posture === 'prone' ? posture : 'standing',
      ...(bonds === 'struggling' && { bonds: 'tied' }),
    },
    own: without(body.own, (region) => (region in body.numbers.regions ? `region.${region}` : '')),
    until: new Map([...body.until].filter(([timer]) => !isStopped(timer))),
    effects: body.effects.filter(({ name, until }) => until === Infinity || body.numbers.away.timers.includes(name)),
  });
}

/** Age stands still, so ticks and pulses are counted on the total of all time away. Nothing does harm. */
export function spendTimeAway(body: Body, ms: number) {
  const { tick, away } = body.numbers;
  if (away.timers.length + away.needs.length === 0) return;
  const timers = away.timers.flatMap((name) => [
    `region.${name}`,
    ...(['arrest', 'knockOut', 'panic'].includes(name) ? [name] : []),
  ]);
  let clock = body.awayMs - (body.awayMs % tick) + tick;
  for (body.awayMs += ms; clock <= body.awayMs; clock += tick) {
    const resting = atRest(body, timers);
    for (const name of away.needs) moveNeedAway(resting, name, clock);
    for (const [timer, until] of body.until) if (timers.includes(timer)) body.until.set(timer, until - tick);
    for (const dose of body.effects) if (away.timers.includes(dose.name)) dose.until -= tick;
    expire(body);
    settle(body);
  }
}
