/** One character's tick. */
import { settle } from './deeds.js';
import { endDoses } from './doses.js';
import type { Dose, Fighter } from './fighter.js';
import { die, heal, suffer } from './hits.js';
import type { Change } from './reactions.js';
import { type Pulse, TICK } from './rules.js';

function moveGauges(me: Fighter) {
  for (const [name, { rates = [] }] of Object.entries(me.rules.needs)) {
    const waited = me.age - TICK - (me.pushedAt[name] ?? -Infinity);
    const rate = rates.find(({ delay = 0 }) => waited >= delay);
    if (rate) me.set(name, me.gauges[name] + (rate.perSecond * TICK) / 1000);
  }
}

function isDue(me: Fighter, dose: Dose, { every, first = every }: Pulse) {
  const sinceFirst = me.age - dose.since - first;
  return sinceFirst >= 0 && sinceFirst % every === 0 && me.life === 'alive';
}

function pulse(me: Fighter, dose: Dose, now: Change) {
  const { damage, heal: healing } = me.rules.effects[dose.effect];
  const { effect: source, by } = dose;
  // A shield that the damage uses up lowers the maximum only after the pulse.
  const max = me.max('health');
  if (damage && isDue(me, dose, damage)) {
    const amount = damage.amount * me.weight(dose);
    suffer(me, { amount, kind: damage.kind ?? '', zone: null, tags: [], direct: false, source, by }, now);
  }
  if (healing && isDue(me, dose, healing)) heal(me, healing.amount * me.weight(dose), by, max);
}

/** Time passes for everyone at once, so one who reads the other's gauges before the other's tick finds them moved. */
export function passTime(me: Fighter) {
  me.age += TICK;
  if (me.life === 'alive') moveGauges(me);
}

export function tick(me: Fighter, now: Change) {
  now.isTick = true;
  settle(me);
  for (const dose of me.doses) {
    if (me.doses.includes(dose)) pulse(me, dose, now);
    settle(me);
  }
  endDoses(
    me,
    me.doses.filter((dose) => dose.until <= me.age),
    'expired',
  );
  if (me.life === 'dying' && me.dying.until <= me.age) die(me, me.dying.cause, me.dying.by);
}
