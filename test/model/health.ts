/** Changes of health, and effects. */
import type { ByName } from '../support/random-rules.js';
import { type Body, type Dose, product, round } from './body.js';

export function setGauge(body: Body, gauge: string, value: number, cause: string, by: string | null = null) {
  const [before, wasLow] = [body.value('health'), body.percent('health') <= 25];
  body.set(gauge, value);
  if (!wasLow && body.percent('health') <= 25) body.cue('lowHealth', { value: body.value('health') });
  if (before > 0 && body.value('health') <= 0) body.fatality = { cause, by };
}

export function heal(body: Body, amount: number, source: string) {
  const before = body.value('health');
  body.add('health', amount);
  if (body.value('health') > before) body.cue('healed', { amount: body.value('health') - before, source, by: null });
  return before + amount - body.value('health');
}

/** Gauges that are switched off are passed over. */
export function adjust(body: Body, gauge: string, amount: number, cause: string) {
  if (gauge === 'health' && amount > 0) heal(body, amount, cause);
  else if (gauge in body.gauges) setGauge(body, gauge, body.gauges[gauge].value + amount, cause);
}

export const forKind = (table: ByName = {}, kind: string) => (table.all ?? 1) * (table[kind] ?? 1);

/** The share of damage that gets through. */
export function exposure(body: Body, kind: string) {
  if (body.is('invincible')) return 0;
  return kind === 'true' ? 1 : product(body.influences, ({ resistances }) => forKind(resistances, kind));
}

type Where = { zone: string | null; tags: readonly string[] };
const NOWHERE: Where = { zone: null, tags: [] };

export function wound(
  body: Body,
  amount: number,
  kind: string,
  source: string | null,
  by: string | null,
  where: Where = NOWHERE,
) {
  const target = body.is('down') ? 'ragdoll' : 'character';
  const hit = {
    amount,
    lost: Math.min(amount, body.value('health')),
    kind,
    tags: where.tags,
    direct: source === null,
    source,
  };
  body.cue('damaged', { ...hit, zone: where.zone, by, target });
  body.credit(by, 'dealt', { ...hit, shielded: 0 });
  setGauge(body, 'health', body.gauges.health.value - amount, source ?? kind, by);
}

export function suffer(body: Body, source: string, amount: number, kind = 'environmental', lethal = true) {
  const taken = Math.min(amount * exposure(body, kind), lethal ? Infinity : body.value('health') - 1);
  if (round(taken) > 0 && body.value('health') > 0) wound(body, taken, kind, source, null);
}

export function endEffects(body: Body, reason: string, ends: (dose: Dose) => boolean) {
  for (const dose of body.effects.filter(ends)) {
    body.cue('effectEnded', { effect: dose.name, source: dose.source, reason });
    body.effects = body.effects.filter((other) => other !== dose);
    body.changes += 1;
  }
}

export function refusesDose(body: Body, name: string, source = 'host') {
  return body.numbers.effects[name].reapply === 'refuse' && !!doseOf(body, name, source);
}

const doseOf = (body: Body, name: string, source: string) =>
  body.effects.find((dose) => dose.name === name && dose.source === source);

export function applyEffect(body: Body, name: string, source = 'host', duration?: number | null, strength = 1) {
  const { reapply, maxStacks = 5, duration: usual } = body.numbers.effects[name];
  const old = doseOf(body, name, source);
  const until = body.after(duration === undefined ? usual : duration);
  if (old && (reapply === 'refuse' || (reapply === 'keepLonger' && old.until > until))) return;
  if (old) {
    old.until = reapply === 'extend' ? old.until + until - body.age : until;
    old.stacks = reapply === 'stack' ? Math.min(maxStacks, old.stacks + 1) : 1;
    old.strength = strength;
  } else body.effects.push({ name, source, strength, stacks: 1, since: body.age, until });
  body.cue('effectApplied', { effect: name, source });
  endEffects(body, 'expired', (dose) => dose.until <= body.age);
}
