/** One tick of one body. Nothing is skipped or foreseen: every gauge is stepped every time. */
import type { Body } from './body.js';
import { SPRINT_TOIL } from './numbers.js';
import { expire, freeBonds, settle } from './settle.js';

const pulses = (body: Body, everyMs: number, since = 0) => (body.age - since) % everyMs === 0;
const wounds = (body: Body) => (body.numbers.injury ? Math.max(0, 50 - body.percent('health')) : 0);

/** Gains of stress are larger for the badly hurt. */
export const hurtScale = (body: Body) => (body.percent('health') < 50 ? 1.5 : 1);

function drainsNow(body: Body) {
  const drains: Record<string, number> = { sprint: 0, climb: 0, battery: body.light ? 7.5 : 0, breath: 0 };
  if (body.life === 'alive' && (body.flag('underwater') || body.until.has('holdBreath'))) drains.breath = 5;
  if (body.staminaPaused) return drains;
  const sprints = body.gait === 'sprint' || body.posture === 'sliding';
  if (sprints && !body.numbers.steps) drains.sprint = body.numbers.sprintDrain + 0.5 * wounds(body);
  if (body.posture === 'climbing') drains.climb = 5;
  return drains;
}

/** Some time above zero passes, with no command in it. */
export function pass(body: Body) {
  body.moved ||= body.moving;
  const now = drainsNow(body);
  for (const name in now) body.drains[name] = Math.max(body.drains[name] ?? 0, now[name]);
  if (body.numbers.toil && (body.gait === 'sprint' || body.posture === 'sliding')) {
    for (const need in SPRINT_TOIL) body.toiled.add(need);
  }
}

function staminaRate(body: Body) {
  const drain = body.drains.sprint + body.drains.climb;
  if (drain > 0) {
    body.spentAt = body.age;
    return -drain;
  }
  const { perSecond, delayMs, exhaustedScale, exhaustedDelayMs } = body.numbers.recovery;
  if (body.staminaPaused || body.age <= body.runStepEnd) return 0;
  if (body.age <= body.spentAt + (body.exhausted ? exhaustedDelayMs : delayMs)) return 0;
  let rate = Math.max(0, perSecond - 0.025 * wounds(body));
  if (body.exhausted) rate *= exhaustedScale;
  if (body.bands.immunity === 'sick' || body.bands.immunity === 'empty') rate *= 0.5;
  for (const { name, strength } of body.effects) if (name === 'breathless') rate *= Math.max(0, 1 - strength);
  return rate;
}

function stressRate(body: Body) {
  let pressure = 0;
  for (const [source, { perSecond, decay, since }] of body.stressors) {
    const left = (age: number) => perSecond - decay * Math.floor((age - since) / 1000);
    pressure += left(body.age - body.numbers.tick);
    if (left(body.age) <= 0) body.stressors.delete(source);
  }
  const hidden = body.hiding === 'hidden';
  if (body.catatonic) return 0;
  if ((hidden || body.hiding === 'peeking') && body.spot?.blocksStress) pressure = 0;
  const gain = Math.min(50, pressure) * hurtScale(body);
  if (hidden) return gain - 3;
  if (body.flag('safeZone') || body.consciousness === 'sleeping') return gain - 1;
  return gain === 0 && body.tier < 2 ? -1 : gain;
}

function moveTemperature(body: Body) {
  let target = 37 + (body.ambient - 20) / 5;
  for (const item of body.worn.values()) target += item.warmth ?? 0;
  body.add('temperature', Math.max(-0.1, Math.min(0.1, target - body.gauges.temperature.value)));
}

function moveNeed(body: Body, need: string) {
  const everyMs = { hunger: 1000, thirst: 1000, temperature: 5000, breath: body.numbers.tick }[need] ?? 10_000;
  if (!pulses(body, everyMs)) return;
  const toil = body.toiled.delete(need) ? SPRINT_TOIL[need] : 0;
  if (need === 'temperature') return body.needPaused(need) || moveTemperature(body);
  const inMinutes = (minutes: number) => 100 / (60 * minutes);
  const rates: Record<string, number> = {
    hunger: -inMinutes(30),
    thirst: -inMinutes(40),
    breath: body.drains.breath > 0 ? -5 : 25,
    hygiene: -inMinutes(body.flag('dirt') ? 30 : 120),
    immunity: body.has('infected') ? -inMinutes(20) : inMinutes(40),
  };
  const rate = body.needPaused(need) ? -(body.drains[need] ?? 0) : rates[need];
  body.add(need, ((rate - toil) * everyMs) / 1000);
}

function moveGauges(body: Body) {
  const seconds = body.numbers.tick / 1000;
  const stamina = staminaRate(body);
  if (!body.numbers.steps) body.add('stamina', stamina * seconds);
  else if (pulses(body, 1000)) body.add('stamina', stamina);
  body.add('battery', (body.drains.battery > 0 ? -7.5 : 5) * seconds);
  if (body.numbers.fear) body.add('stress', stressRate(body) * seconds);
  for (const need of body.numbers.needs) moveNeed(body, need);
}

function harm(body: Body, amount: number) {
  if (body.life !== 'alive' || body.has('invincible')) return;
  body.add('health', -amount);
  settle(body);
}

function needDamage(body: Body) {
  const harms: [need: string, applies: boolean, amount: number, everyMs: number][] = [
    ['hunger', body.bands.hunger === 'empty', body.flag('vehicle') ? 10 : 5, 1000],
    ['thirst', body.bands.thirst === 'empty', 2, 2000],
    ['temperature', body.bands.temperature === 'cold' || body.bands.temperature === 'hot', 2, 5000],
    ['breath', body.bands.breath === 'empty', 10, 1000],
    ['immunity', body.bands.immunity === 'empty', 1, 10_000],
  ];
  for (const [need, applies, amount, everyMs] of harms) {
    if (applies && pulses(body, everyMs) && !body.needPaused(need)) harm(body, amount);
  }
}

function effectPulses(body: Body) {
  for (const { name, strength, since } of body.effects) {
    if (name === 'poison' && pulses(body, 2000, since)) harm(body, 2 * strength);
    if (name === 'bleeding' && body.numbers.bleedingHarms && pulses(body, 1000, since)) harm(body, strength);
  }
}

function healing(body: Body) {
  const { regeneration, hungerBlocksHealing } = body.numbers;
  const empty = (need: string) => body.bands[need] === 'empty' && !body.needPaused(need);
  if (body.life !== 'alive' || empty('thirst') || (hungerBlocksHealing && empty('hunger'))) return;
  if (body.consciousness === 'sleeping' && pulses(body, 2000)) body.add('health', 1);
  if (regeneration && pulses(body, regeneration.everyMs) && body.age > body.hitAt + regeneration.delayMs) {
    body.add('health', regeneration.amount);
  }
}

/** Whether a tie in progress cannot go on. */
function tieFails(body: Body) {
  if (body.bonds !== 'beingTied') return false;
  if ((body.moved || body.moving) && !body.tie.force) return true;
  if (body.tie.by === null) return false;
  const captor = body.around.bodies.get(body.tie.by);
  return !captor || captor.moved || captor.moving || captor.down || captor.restrained;
}

export function tick(body: Body) {
  body.age += body.numbers.tick;
  if (tieFails(body)) freeBonds(body);
  if (body.dead) body.toiled.clear();
  else moveGauges(body);
  body.drains = {};
  settle(body);
  needDamage(body);
  effectPulses(body);
  healing(body);
  if (pulses(body, 1000)) body.waitsForGate = false;
  expire(body);
}
