/** Whatever a change implies: bands, death, timers that have run out, getting up. */
import type { Band } from '../support/random-rules.js';
import { type Body, compare, HELPLESS, round } from './body.js';
import { endEffects } from './health.js';
import { TIERS } from './numbers.js';
import { pressureOf } from './rates.js';

export function freeBonds(body: Body) {
  body.go('bonds', 'free');
  body.tie = null;
  body.stop('tie', 'struggle');
}

export function wake(body: Body) {
  body.go('consciousness', 'awake');
  body.stop('sleep', 'knockOut');
}

export function loseStruggle(body: Body) {
  if (body.states.bonds === 'struggling') body.go('bonds', 'tied');
  body.stop('struggle');
}

export function endPeek(body: Body) {
  if (body.states.hiding !== 'peeking') return;
  body.go('hiding', 'hidden');
  body.stop('peek');
  body.start('cooldown.peek', 2000);
}

export function expose(body: Body) {
  endPeek(body);
  body.go('hiding', 'exposed');
  body.spot = null;
  if (body.runs('holdBreath')) body.start('cooldown.holdBreath', 8000);
  body.stop('hiding', 'holdBreath');
}

export function startRegionTimer(body: Body, region: string) {
  body.start(`region.${region}`, body.numbers.regions[region].states[body.own[region]].duration ?? 0);
}

export function enter(body: Body, region: string, state: string) {
  if (body.own[region] === state) return;
  body.go(region, state, body.own);
  body.aside.lacked.delete(region);
  startRegionTimer(body, region);
}

/** What both death and respawn end, also among the things that are set aside. */
export function endEverything(body: Body, reason: string) {
  endEffects(body, reason, () => true);
  body.stressors.clear();
  body.panicEnd = -Infinity;
  body.owed = {};
  body.stop('dying', 'panic');
  freeBonds(body);
  expose(body);
  wake(body);
  const { aside } = body;
  aside.effects = [];
  aside.lacked.clear();
  for (const region in aside.states) if (region !== 'custody') delete aside.states[region];
  for (const region in aside.own) if (!(region in aside.gauges)) delete aside.own[region];
  for (const timer of aside.until.keys()) if (timer !== 'arrest') aside.until.delete(timer);
}

export function die(body: Body, permanent = false) {
  body.go('life', permanent ? 'permadead' : 'dead');
  body.deaths += 1;
  body.set('health', 0);
  body.cue('died', { ...body.fatality, permanent });
  body.credit(body.fatality?.by, 'killed', { cause: body.fatality?.cause });
  endEverything(body, 'died');
}

/** Why the captor cannot go on tying, if it cannot. */
export function captorFault(body: Body) {
  if (!body.tie?.by) return undefined;
  const captor = body.around.bodies.get(body.tie.by);
  if (!captor) return 'captorGone';
  if (captor.is('down')) return 'captorDown';
  return captor.is('tied', 'arrested') ? 'captorRestrained' : captor.moved ? 'captorMoving' : undefined;
}

/** Asks the plugins about a timed activity as it completes. */
function completes(body: Body, activity: string) {
  const [reason] = body.around.objections(body.id, activity);
  if (reason) body.cue('interrupted', { activity, reason });
  return !reason;
}

function followLife(body: Body) {
  const empty = body.value('health') <= 0;
  if (body.alive && empty) {
    if (body.numbers.dyingMs === 0) return die(body);
    body.go('life', 'dying');
    body.start('dying', body.numbers.dyingMs);
  } else if (body.states.life === 'dying' && !empty) {
    body.go('life', 'alive');
    body.stop('dying');
    body.fatality = null;
  } else if (body.states.life === 'dying' && !body.runs('dying')) die(body);
}

/** A band holds until it is left, and so does a milder one on the same side. */
function applies(band: Band, value: number, current: Band | undefined) {
  const holdsLow = (current?.atMost ?? current?.below ?? NaN) <= (band.atMost ?? band.below ?? NaN);
  const holdsHigh = (current?.atLeast ?? current?.above ?? NaN) >= (band.atLeast ?? band.above ?? NaN);
  return (
    compare(value, band) ||
    compare(value, holdsLow ? { atMost: band.leaveAbove } : holdsHigh ? { atLeast: band.leaveBelow } : {})
  );
}

function followNeeds(body: Body) {
  for (const name in body.numbers.needs) {
    const { bands } = body.numbers.needs[name];
    const band = Object.keys(bands).findLast((it) => applies(bands[it], body.value(name), bands[body.own[name]]));
    body.go(name, band ?? 'ok', body.own);
  }
}

function followStamina(body: Body) {
  const level = body.percent('stamina');
  const { atMost, leaveAbove } = body.numbers.exhausted;
  const was = body.states.stamina;
  if (level <= atMost || (was === 'exhausted' && level <= leaveAbove)) body.go('stamina', 'exhausted');
  else body.go('stamina', level <= (was === 'normal' ? 30 : 35) ? 'low' : 'normal');
}

function followStress(body: Body) {
  if (!body.has('stress')) return;
  const was = TIERS.indexOf(body.states.stress);
  if (was === 5 && (body.dead || !body.runs('catatonic'))) body.set('stress', Math.min(70, body.value('stress')));
  const floor = body.runs('panic') ? 60 : 60 - (body.age - body.panicEnd) / 100;
  const level = Math.max(body.value('stress'), round(floor));
  let tier = was;
  while (tier < 5 && level >= 20 * (tier + 1)) tier += 1;
  while (tier > 0 && level < 20 * tier - 5) tier -= 1;
  body.go('stress', TIERS[tier]);
  if (tier < 5) body.stop('catatonic');
  else if (was < 5) body.start('catatonic', 5000);
  if (!body.has('perception')) return;
  if (tier < 2 || body.dead) body.go('perception', 'clear');
  else if (tier >= 4) body.go('perception', 'hallucinating');
}

function followRegions(body: Body) {
  for (const name in body.numbers.regions) {
    const { initial, states } = body.numbers.regions[name];
    const { duration, next = initial } = states[body.own[name]];
    if (body.dead) enter(body, name, initial);
    else if (duration !== undefined && !body.runs(`region.${name}`)) enter(body, name, next);
  }
}

function followCustody(body: Body) {
  if (!body.runs('arrest')) body.go('custody', 'free');
}

function followBonds(body: Body) {
  const { bonds } = body.states;
  if (bonds === 'beingTied' && !body.runs('tie')) {
    if (completes(body, 'tie')) body.go('bonds', 'tied');
    else freeBonds(body);
  } else if (bonds === 'struggling' && body.is('down')) loseStruggle(body);
  else if (bonds === 'struggling' && !body.runs('struggle')) freeBonds(body);
}

function followSleep(body: Body) {
  if (body.states.consciousness !== 'dozing') return;
  if (body.is('moving', 'down')) wake(body);
  else if (!body.runs('sleep')) body.go('consciousness', completes(body, 'sleep') ? 'sleeping' : 'awake');
}

function followMobility(body: Body) {
  const heldBack = body.holds.size > 0 || body.is(...body.numbers.causes);
  if (heldBack) body.go('mobility', 'incapacitated');
  if (body.states.mobility === 'able' || heldBack || body.blocking('recapacitate').length > 0) body.stop('retry');
  else if (body.runs('retry')) return;
  else if (body.allowed('recapacitate')) body.go('mobility', 'able');
  else body.until.set('retry', (Math.floor(body.age / 1000) + 1) * 1000);
}

function followHiding(body: Body) {
  const { hiding } = body.states;
  if (hiding === 'exposed') return;
  if (!body.spot || body.is(...HELPLESS)) expose(body);
  else if (hiding === 'peeking' && !body.runs('peek')) endPeek(body);
  else if (body.runs('hiding')) return;
  else if (hiding === 'entering' && completes(body, 'hide')) body.go('hiding', 'hidden');
  else if (hiding === 'entering' || hiding === 'exiting') expose(body);
}

function followLight(body: Body) {
  if (body.states.flashlight === 'on' && (body.is(...HELPLESS) || body.value('battery') <= 0)) {
    body.go('flashlight', 'off');
  }
}

/** What refuses every change of posture. */
export const fixingPosture = (body: Body) => [
  ...body.granting('down', 'hiding', 'catatonic', 'knockedDown'),
  ...body.blocking('posture'),
];

function followPosture(body: Body) {
  const { posture } = body.states;
  const athletic = posture === 'sliding' || posture === 'climbing' || posture === 'vaulting';
  if (body.is('down', 'knockedDown')) {
    body.go('posture', 'prone');
    body.wasDown ||= body.is('down');
  } else if (body.wasDown) {
    body.wasDown = false;
    if (fixingPosture(body).length === 0 && body.allowed('posture')) body.go('posture', 'standing');
  } else if (athletic) {
    const isOver = posture !== 'climbing' && !body.runs('posture');
    if (isOver || body.is('exhausted', 'incapacitated') || fixingPosture(body).length > 0) {
      body.go('posture', posture === 'sliding' ? 'crouching' : 'standing');
    }
  }
  if (body.states.posture !== 'sliding' && body.states.posture !== 'vaulting') body.stop('posture');
}

function gaitOf(body: Body) {
  const { wish, numbers } = body;
  if (wish === 'idle' || body.is('down', 'catatonic') || body.inFixedSpot) return 'idle';
  if (numbers.steps ? !body.runs('cooldown.step') : body.blocking('move').length > 0) return 'idle';
  if (body.states.posture === 'crouching') return 'crouchWalk';
  if (body.states.posture === 'prone') return 'sneak';
  const slowed = body.is('exhausted', 'incapacitated') || body.spot !== null;
  return slowed && (wish === 'jog' || wish === 'sprint') ? 'walk' : wish;
}

function followGait(body: Body) {
  const [was, wanted] = [body.states.gait, gaitOf(body)];
  if (was === wanted) return;
  // It does not set off into a gait in which `move` would be blocked.
  body.states.gait = wanted;
  const gait = gaitOf(body) === 'idle' ? 'idle' : wanted;
  body.states.gait = was;
  body.go('gait', gait);
}

function followEffects(body: Body) {
  const finished = body.effects.filter(({ name }) => {
    const { when = [], gauge = '', ...level } = body.numbers.effects[name].until ?? {};
    if (!(gauge in body.gauges)) return body.is(...when);
    return compare(gauge === 'health' || gauge === 'stamina' ? body.percent(gauge) : body.value(gauge), level);
  });
  endEffects(body, 'until', (dose) => finished.includes(dose));
}

/** Causes come before their effects. */
const FOLLOWERS = [
  ...[followLife, followNeeds, followStamina, followStress, followRegions, followCustody, followBonds, followSleep],
  ...[followMobility, followHiding, followLight, followPosture, followGait, followEffects],
];

/** Brings every state in line with the gauges and with the other states, starting over after each change. */
export function settle(body: Body) {
  const limit = body.changes + 1000;
  for (let next = 0; next < FOLLOWERS.length; ) {
    const { changes } = body;
    FOLLOWERS[next](body);
    next = body.changes === changes ? next + 1 : 0;
    if (changes > limit) throw new Error('The model never settles');
  }
}

/** Ends whatever has reached its deadline, and says whether anything had. */
export function expire(body: Body) {
  const running = () => body.effects.length + body.holds.size + body.until.size;
  const before = running();
  endEffects(body, 'expired', ({ until }) => until <= body.age);
  for (const [source, until] of body.holds) if (until <= body.age) body.holds.delete(source);
  for (const [source, stressor] of body.has('stress') ? body.stressors : []) {
    if (pressureOf(stressor, body.age) <= 0) body.stressors.delete(source);
  }
  for (const [timer, until] of body.until) {
    if (until > body.age) continue;
    body.stop(timer);
    if (timer === 'panic') body.panicEnd = until;
  }
  return running() < before;
}
