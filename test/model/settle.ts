/** Whatever a change implies: bands, death, timers that have run out, getting up. */
import { type Body, round } from './body.js';

export function freeBonds(body: Body) {
  body.bonds = 'free';
  body.stop('tie', 'struggle');
}

export function wake(body: Body) {
  body.consciousness = 'awake';
  body.stop('sleep', 'knockOut');
}

export function loseStruggle(body: Body) {
  if (body.bonds === 'struggling') body.bonds = 'tied';
  body.stop('struggle');
}

export function endPeek(body: Body) {
  if (body.hiding !== 'peeking') return;
  body.hiding = 'hidden';
  body.stop('peek');
  body.readyAt.set('peek', body.after(2000));
}

function endHeldBreath(body: Body) {
  if (body.until.delete('holdBreath')) body.readyAt.set('holdBreath', body.after(8000));
}

export function expose(body: Body) {
  endPeek(body);
  body.hiding = 'exposed';
  body.spot = null;
  body.stop('hiding');
}

/** The way into a spot, or out of it, is over. */
export function finishAnimation(body: Body) {
  body.stop('hiding');
  if (body.hiding === 'entering' && body.allowed('hide')) body.hiding = 'hidden';
  else if (body.hiding === 'entering' || body.hiding === 'exiting') expose(body);
}

export function endEverything(body: Body) {
  body.effects = [];
  body.stressors.clear();
  body.panicEnd = -Infinity;
  body.stop('dying', 'panic', 'catatonic');
  freeBonds(body);
  expose(body);
  wake(body);
}

export function die(body: Body, cause: string | null, permanent = false) {
  body.life = permanent ? 'permadead' : 'dead';
  body.cause = cause;
  body.deaths += 1;
  body.set('health', 0);
  body.drains = {};
  endEverything(body);
}

function bandOf(need: string, value: number, band: string) {
  const low = value <= 25 || (band !== 'ok' && value <= 30);
  if (need === 'temperature') return value < 35 ? 'cold' : value > 39 ? 'hot' : 'ok';
  if (need === 'hygiene') return low ? 'dirty' : 'ok';
  if (value <= 0) return 'empty';
  if (need === 'breath') return 'ok';
  if (need === 'immunity') return value <= 60 ? 'sick' : 'ok';
  return low ? 'low' : 'ok';
}

function followStamina(body: Body) {
  const level = body.percent('stamina');
  const { atMost, leaveAbove } = body.numbers.exhausted;
  if (level <= atMost || (body.exhausted && level <= leaveAbove)) body.stamina = 'exhausted';
  else body.stamina = level <= (body.stamina === 'normal' ? 30 : 35) ? 'low' : 'normal';
}

function followStress(body: Body) {
  if (body.dead && (body.catatonic || body.value('stress') >= 100)) body.set('stress', 70);
  const floor = 60 - Math.max(0, body.age - body.panicEnd) / 100;
  const level = Math.max(body.value('stress'), round(floor));
  const wasCatatonic = body.catatonic;
  while (body.tier < 5 && level >= 20 * (body.tier + 1)) body.tier += 1;
  while (body.tier > 0 && level < 20 * body.tier - 5) body.tier -= 1;
  if (!body.catatonic) body.stop('catatonic');
  else if (!wasCatatonic) body.start('catatonic', 5000);
  if (body.tier >= 4) body.hallucinating = true;
  if (body.tier < 2 || body.dead) body.hallucinating = false;
}

function followLife(body: Body) {
  const empty = body.value('health') <= 0;
  if (body.life === 'alive' && empty) {
    if (body.numbers.dyingMs === 0) return die(body, null);
    body.life = 'dying';
    body.start('dying', body.numbers.dyingMs);
  } else if (body.life === 'dying' && !empty) {
    body.life = 'alive';
    body.stop('dying');
  }
}

function followMobility(body: Body) {
  if (body.causes.length > 0 || body.holds.size > 0) {
    body.incapacitated = true;
    body.waitsForGate = false;
  } else if (body.incapacitated && !body.waitsForGate) {
    body.waitsForGate = body.incapacitated = !body.allowed('recapacitate');
  }
}

function followPosture(body: Body) {
  const hampered = body.exhausted || body.incapacitated || body.catatonic || body.spot !== null;
  if (body.down || body.until.has('knockDown')) body.posture = 'prone';
  else if (body.wasDown && !body.catatonic && body.allowed('posture')) body.posture = 'standing';
  else if (hampered && body.posture === 'sliding') body.posture = 'crouching';
  else if (hampered && (body.posture === 'climbing' || body.posture === 'vaulting')) body.posture = 'standing';
  if (body.posture !== 'sliding' && body.posture !== 'vaulting') body.stop('posture');
  body.wasDown = body.down || (body.wasDown && body.until.has('knockDown'));
}

/** Brings every state in line with the gauges and with the other states. */
export function settle(body: Body) {
  followLife(body);
  followStamina(body);
  for (const need of body.numbers.needs) body.bands[need] = bandOf(need, body.value(need), body.bands[need]);
  if (body.numbers.fear) followStress(body);
  if (body.percent('health') > 50) body.effects = body.effects.filter(({ name }) => name !== 'painkiller');
  if (body.down) loseStruggle(body);
  if (body.down || body.restrained) expose(body);
  if (body.hiding === 'exposed') endHeldBreath(body);
  if (body.down || body.restrained || body.value('battery') <= 0) body.light = false;
  followMobility(body);
  followPosture(body);
  if (body.consciousness === 'dozing' && (body.moving || body.down)) wake(body);
}

/** What happens when each timer runs out, in the order in which they do. */
const ENDINGS: Record<string, (body: Body) => void> = {
  dying: (body) => die(body, body.cause),
  arrest: (body) => {
    body.arrested = false;
  },
  knockOut: () => {},
  sleep: (body) => {
    body.consciousness = body.allowed('sleep') ? 'sleeping' : 'awake';
  },
  tie: (body) => {
    body.bonds = body.allowed('tie') ? 'tied' : 'free';
  },
  struggle: freeBonds,
  panic: () => {},
  catatonic: (body) => body.set('stress', 70),
  hiding: finishAnimation,
  peek: endPeek,
  holdBreath: (body) => body.readyAt.set('holdBreath', body.after(8000)),
  knockDown: () => {},
  posture: (body) => {
    body.posture = body.posture === 'sliding' ? 'crouching' : 'standing';
  },
};

/** Ends whatever has reached its deadline. */
export function expire(body: Body) {
  body.effects = body.effects.filter(({ until }) => until > body.age);
  for (const [source, until] of body.holds) if (until <= body.age) body.holds.delete(source);
  if (!body.coolingDown('step')) body.stepGait = 'idle';
  for (const timer of body.until.size > 0 ? Object.keys(ENDINGS) : []) {
    if ((body.until.get(timer) ?? Infinity) > body.age) continue;
    body.stop(timer);
    ENDINGS[timer](body);
    settle(body);
  }
  settle(body);
}
