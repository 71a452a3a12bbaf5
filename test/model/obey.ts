/** What each command does once it has been accepted. */
import type { CheckedCommand } from '../../machines/types/commands.js';
import { type Body, type ModelSpot, product, round } from './body.js';
import { adjust, applyEffect, endEffects, exposure, forKind, heal, setGauge, wound } from './health.js';
import { freshGauges } from './loading.js';
import { ARMOUR, INITIAL, NOISE, SPOT_KINDS, TIMERS_OF } from './numbers.js';
import { hurtScale, scaleOf } from './rates.js';
import {
  captorFault,
  die,
  endEverything,
  endPeek,
  enter,
  expose,
  freeBonds,
  loseStruggle,
  startRegionTimer,
  wake,
} from './settle.js';

type Handlers = { [T in CheckedCommand['type']]?: (body: Body, command: CheckedCommand<T>) => unknown };

const INTENTS = 'move act posture sleep wake struggle hide unhide peek unpeek holdBreath flashlight step'.split(' ');

const or = (duration: number | null | undefined, usual: number | null) => (duration === undefined ? usual : duration);

export function cueWinded(body: Body) {
  if (body.age < body.windedAt + 5000) return;
  body.windedAt = body.age;
  body.cue('winded');
}

function frighten(body: Body, amount: number) {
  if (!body.has('stress') || (amount > 0 && body.is('catatonic'))) return;
  body.add('stress', amount > 0 ? amount * hurtScale(body) * scaleOf(body.influences, 'gainScale', 'stress') : amount);
}

function spend(body: Body, cost: number) {
  if (cost === 0 || body.paused('stamina')) return;
  body.add('stamina', -cost);
  body.spentAt = body.age;
}

/** An endless one gives way to any other, or nothing could end it. */
function renew(body: Body, timer: string, duration: number | null) {
  if (body.until.get(timer) === Infinity) body.stop(timer);
  body.prolong(timer, duration);
}

function damage(body: Body, { amount, kind = 'physical', zone, penetrating, by }: CheckedCommand<'damage'>) {
  const attacker = body.around.bodies.get(by ?? '');
  const force = product(attacker?.influences ?? [], ({ outgoing }) => forKind(outgoing, kind));
  const landed = Math.max(0, amount) * force * exposure(body, kind);
  let left = landed;
  const pieces = [...body.worn]
    .filter(([slot]) => zone === undefined || slot === zone)
    .map(([slot, item]) => {
      const stopped = Math.min(left * (1 - (ARMOUR[item.armour ?? '']?.[kind] ?? 1)), item.durability ?? Infinity);
      left -= stopped;
      return { slot, item, stopped };
    });
  const dealt = round(left);
  if (dealt > 0 && body.is('hidden') && body.inFixedSpot && !penetrating && kind !== 'true') {
    body.cue('absorbed', { amount, spot: body.spot?.id });
    frighten(body, amount);
    return { dealt: 0 };
  }
  for (const { slot, item, stopped } of pieces) {
    if (!item.durability || stopped === 0) continue;
    body.worn.set(slot, { ...item, durability: round(item.durability - stopped) });
    if (body.worn.get(slot)?.durability === 0) body.cue('armourBroke', { slot });
  }
  if (dealt === 0) return { dealt };
  wound(body, dealt, kind, null, by ?? null, { zone: zone ?? 'torso', tags: [] });
  body.hitAt = body.age;
  frighten(body, kind === 'fear' ? dealt : dealt / 2);
  if (body.states.consciousness !== 'knockedOut') wake(body);
  loseStruggle(body);
  expose(body);
  if (body.states.life === 'dying') die(body);
  return { dealt };
}

function respawn(body: Body) {
  const gaveUp = (body.dead && body.fatality?.cause === 'suicide') || body.own.hunger === 'empty';
  const penalty = 'hunger' in body.gauges && gaveUp && body.team === body.teamAtSpawn;
  body.aside.gauges = {};
  endEverything(body, 'respawned');
  body.gauges = freshGauges(body);
  if (penalty) {
    body.set('hunger', 50);
    body.set('health', body.gauges.health.max / 2);
  }
  for (const timer of body.until.keys()) if (timer !== 'arrest' && !timer.startsWith('action.')) body.stop(timer);
  for (const region in INITIAL) if (region !== 'custody' && region !== 'gait') body.go(region, INITIAL[region]);
  for (const need in body.numbers.needs) body.go(need, 'ok', body.own);
  for (const [region, { initial }] of Object.entries(body.numbers.regions)) {
    enter(body, region, initial);
    startRegionTimer(body, region);
  }
  body.holds.clear();
  body.movedUntil = -Infinity;
  Object.assign(body, { fatality: null, wasDown: false, hitAt: -Infinity, spentAt: -Infinity, teamAtSpawn: body.team });
  body.cue('respawned', { penalty });
  if (body.numbers.grace) applyEffect(body, 'invincible', 'respawn');
}

function step(body: Body, { run, from = 1, into = 1 }: CheckedCommand<'step'>) {
  const cost = Math.max(from, into);
  const runs = run && !body.is('exhausted', 'incapacitated') && body.states.posture === 'standing';
  const cooldown = body.wholeTicks((runs ? 200 : 400) * cost);
  body.start('cooldown.step', cooldown);
  body.wish = runs ? 'sprint' : 'walk';
  if (runs) spend(body, cost);
  else if (run && body.is('exhausted')) cueWinded(body);
  return { gait: body.wish, cooldown };
}

function arrest(body: Body, { duration }: CheckedCommand<'arrest'>) {
  if (!body.runs('arrest')) body.cue('confiscate');
  const sentence = or(duration, 300_000);
  body.start('arrest', sentence === null ? null : (body.until.get('arrest') ?? body.age) - body.age + sentence);
  body.go('custody', 'arrested');
  freeBonds(body);
  delete body.aside.states.bonds;
  for (const timer of TIMERS_OF.bonds) body.aside.until.delete(timer);
  if (body.states.consciousness !== 'knockedOut') wake(body);
}

const HANDLERS: Handlers = {
  damage,
  respawn,
  step,
  arrest,
  wake,
  rouse: wake,
  untie: freeBonds,
  unpeek: endPeek,
  animationDone: (body) => body.stop('hiding'),
  move(body, { gait }) {
    body.wish = gait;
  },
  act(body, { action }) {
    const { cost, costs = {}, cooldown, effect, effectDuration } = body.numbers.actions[action];
    body.cue('acted', { action, target: null });
    spend(body, cost);
    for (const gauge in body.paused('stamina') ? {} : costs) adjust(body, gauge, -costs[gauge], action);
    if (cooldown > 0) body.start(`action.${action}`, cooldown);
    if (effect) applyEffect(body, effect, action, effectDuration);
  },
  posture(body, { to }) {
    if (to !== body.states.posture) body.start('posture', to === 'sliding' ? 800 : 600);
    body.go('posture', to);
  },
  sleep(body) {
    if (body.states.consciousness === 'awake') body.start('sleep', 5000);
    body.go('consciousness', 'dozing');
  },
  struggle(body) {
    if (body.states.bonds !== 'tied') return;
    body.start('struggle', 30_000);
    body.go('bonds', 'struggling');
  },
  hide(body, { spot }) {
    body.spot = body.around.spots.get(spot) as ModelSpot;
    body.go('posture', SPOT_KINDS[body.spot.kind].posture ?? body.states.posture);
    body.go('hiding', 'entering');
    body.start('hiding', 1000);
  },
  unhide(body) {
    if (body.states.hiding === 'exposed' || body.states.hiding === 'exiting') return;
    endPeek(body);
    body.go('hiding', 'exiting');
    body.start('hiding', 1000);
  },
  peek(body) {
    if (body.states.hiding !== 'hidden') return;
    body.start('peek', 3000);
    body.go('hiding', 'peeking');
  },
  holdBreath(body) {
    if (body.states.hiding !== 'hidden' || body.runs('holdBreath')) return;
    body.start('holdBreath', 8000);
    body.start('cooldown.holdBreath', body.wholeTicks(8000) + 8000);
  },
  flashlight: (body, { on }) => body.go('flashlight', on ? 'on' : 'off'),
  heal(body, { amount }) {
    const spare = heal(body, amount, 'heal');
    if (spare > 1e-9) body.cue('overhealed', { amount: spare, by: null });
  },
  kill(body, { cause = 'killed', permanent }) {
    if (body.dead) return;
    body.fatality = { cause, by: null };
    die(body, permanent);
  },
  revive: (body, { health }) => {
    body.go('life', 'alive');
    body.stop('dying');
    body.set('health', health ?? body.gauges.health.max / 4);
  },
  team(body, { name }) {
    body.team = name;
  },
  consume(body, { restores = {}, effect }) {
    for (const gauge in restores) adjust(body, gauge, restores[gauge], 'consume');
    if (effect) applyEffect(body, effect);
  },
  set: (body, { gauge, value }) => setGauge(body, gauge, value, 'set'),
  adjust: (body, { gauge, amount }) => adjust(body, gauge, amount, 'adjust'),
  setMax(body, { gauge: name, max, keepRatio }) {
    const gauge = body.gauges[name];
    const value = keepRatio ? (gauge.value * max) / gauge.max : gauge.value;
    body.ownMaxima[name] = gauge.max = max;
    body.set(name, value);
  },
  flag(body, { name, on, source = 'host' }) {
    body.flags = body.flags.filter((held) => held.name !== name || held.source !== source);
    if (on) body.flags.push({ name, source });
  },
  incapacitate(body, { source = 'host', duration = null }) {
    if (duration !== 0) body.holds.set(source, Math.max(body.holds.get(source) ?? 0, body.after(duration)));
  },
  recapacitate(body, { source }) {
    if (source !== undefined) return void body.holds.delete(source);
    body.holds.clear();
    body.go('mobility', 'able');
  },
  tie(body, { by = null, duration, force = false, escapable = true }) {
    body.go('bonds', 'beingTied');
    body.tie = { by, force, escapable };
    body.start('tie', or(duration, 5000));
    const reason = duration === 0 && captorFault(body);
    if (!reason) return;
    body.cue('interrupted', { activity: 'tie', reason });
    freeBonds(body);
  },
  release: (body) => body.stop('arrest'),
  knockOut(body, { duration }) {
    body.go('consciousness', 'knockedOut');
    body.stop('sleep');
    body.prolong('knockOut', or(duration, 30_000));
  },
  knockDown: (body, { duration }) => renew(body, 'knockDown', or(duration, 1000)),
  apply: (body, { effect, source, duration, strength }) => applyEffect(body, effect, source, duration, strength),
  remove: (body, { effect, source }) =>
    endEffects(body, 'removed', (dose) => dose.name === effect && (source === undefined || dose.source === source)),
  enter: (body, { region, state }) => enter(body, region, state),
  stress: (body, { amount }) => frighten(body, amount),
  stressor(body, { source, perSecond, decay = 0 }) {
    if (perSecond === 0) body.stressors.delete(source);
    else body.stressors.set(source, { perSecond, decay, since: body.age });
  },
  panic(body, { duration }) {
    renew(body, 'panic', duration);
    if (!body.runs('panic')) body.panicEnd = body.age;
  },
  spotted(body, { eject }) {
    if (!body.concealed) return;
    body.cue('compromised', { spot: body.spot?.id });
    frighten(body, 20);
    if (eject && ['hidden', 'peeking'].includes(body.states.hiding)) expose(body);
  },
  footfall(body, { surface }) {
    const { gait } = body.states;
    body.cue('footstep', { gait, surface, loudness: NOISE[gait] * 1.1 * (body.is('holdingBreath') ? 0.1 : 1) });
  },
  ambient(body, { temperature }) {
    body.ambient = Math.max(-40, Math.min(60, temperature));
  },
  wear(body, { slot, item }) {
    if (item) body.worn.set(slot, item);
    else body.worn.delete(slot);
  },
};

/** Carries out a command, and gives its outcome if it has one. */
export function obey(body: Body, command: CheckedCommand) {
  if (INTENTS.includes(command.type)) body.idleAt = body.after(15 * 60_000);
  const outcome = HANDLERS[command.type]?.(body, command as never);
  return command.type === 'damage' || command.type === 'step' ? (outcome as object) : {};
}
