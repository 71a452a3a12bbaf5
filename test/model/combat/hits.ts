/** Damage through the stages, healing and death. */
import { interruptByHit } from './deeds.js';
import { endDoses, spend } from './doses.js';
import type { Fighter } from './fighter.js';
import { type Change, change, prefixed } from './reactions.js';
import { holds, read, round } from './rules.js';

export interface Hit {
  amount: number;
  kind: string;
  zone: string | null;
  tags: string[];
  direct: boolean;
  source: string | null;
  by: string | null;
}

/** Fires a cue on whoever is credited, unless that is the victim. */
function credit(me: Fighter, by: string | null, type: string, fields: object, isSecondary = false) {
  const attacker = me.arena.get(by);
  if (!attacker || attacker === me) return;
  me.arena.post(() => change(attacker, () => attacker.cue(type, { victim: me.id, ...fields }), isSecondary));
}

export function die(me: Fighter, cause: string, by: string | null) {
  me.life = 'dead';
  me.gauges.health = 0;
  endDoses(me, me.doses, 'died');
  me.cue('died', { cause, by });
  credit(me, by, 'killed', { cause });
  for (const each of me.arena.fighters) me.arena.postLast(() => me.arena.dropOrphans(each, me.id));
}

function absorb(me: Fighter, shield: string, wanted: number) {
  if (shield in me.rules.effects) return spend(me, shield, wanted);
  const paid = Math.min(wanted, me.gauges[shield]);
  me.push(shield, -paid);
  me.pushedAt[shield] = me.age;
  return paid;
}

function passStages(me: Fighter, hit: Hit, now: Change) {
  let { amount } = hit;
  let shielded = 0;
  for (const stage of Object.values(me.rules.damage.stages)) {
    if (amount === 0) break;
    const scope = { me, other: me.arena.get(hit.by), locals: prefixed('hit', { ...hit, amount }) };
    if (!holds(stage.if, scope)) continue;
    if (stage.do) now.staged.push({ entries: stage.do, scope, isAboutHit: true });
    if (stage.amount !== undefined) amount = Math.max(0, round(read(stage.amount, scope)));
    if (!stage.absorb) continue;
    const paid = absorb(me, stage.absorb, Math.min(amount, read(stage.atMost ?? Infinity, scope)));
    if (paid > 0) me.cue('shielded', { amount: paid, shield: stage.absorb, kind: hit.kind, by: hit.by });
    shielded += paid;
    amount = round(amount - paid);
  }
  return { amount, shielded };
}

/** Gives what reached health. */
export function suffer(me: Fighter, hit: Hit, now: Change) {
  const { kind, tags, direct, source, by } = hit;
  const resisted = hit.amount * (kind === 'true' ? 1 : me.scale('resistances', 'all', kind, ...tags));
  const { amount, shielded } = passStages(me, { ...hit, amount: round(resisted) }, now);
  const lost = Math.min(amount, me.gauges.health);
  me.gauges.health = round(me.gauges.health - lost);
  if (amount > 0) me.cue('damaged', { ...hit, amount, lost });
  if (amount + shielded > 0)
    credit(me, by, 'dealt', { amount, lost, shielded, kind, tags, direct, source }, now.isSecondary);
  if (amount === 0) return 0;
  if (direct) interruptByHit(me);
  if (me.gauges.health > 0) return amount;
  const cause = source ?? kind;
  if (me.life === 'dying') die(me, me.dying.cause, me.dying.by);
  else if (me.rules.life.dying === 0) die(me, cause, by);
  else {
    me.life = 'dying';
    me.dying = { until: me.age + me.rules.life.dying, cause, by };
  }
  return amount;
}

/** Gives what there was no room for. */
export function heal(me: Fighter, given: number, by: string | null, max = me.max('health')) {
  const offered = given * me.product((traits) => traits.healScale);
  const amount = round(Math.min(offered, max - me.gauges.health));
  if (amount > 0) {
    me.gauges.health += amount;
    me.life = 'alive';
    me.cue('healed', { amount, by });
  }
  return round(offered - amount);
}
