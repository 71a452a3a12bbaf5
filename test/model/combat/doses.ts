/** How doses begin, merge and end. */
import type { Dose, Fighter } from './fighter.js';
import { type Command, read, round, wholeTicks } from './rules.js';

export const newestFirst = (doses: Dose[]) => [...doses].sort((a, b) => b.serial - a.serial);
const soonestFirst = (doses: Dose[]) => [...doses].sort((a, b) => a.until - b.until);

export function endDoses(me: Fighter, doses: Dose[], reason: string) {
  if (doses.length > 0) me.onEnding();
  for (const dose of me.doses.filter((each) => doses.includes(each))) {
    me.doses = me.doses.filter((each) => each !== dose);
    me.cue('effectEnded', { effect: dose.effect, source: dose.source, reason });
  }
}

export function apply(me: Fighter, command: Command): string[] {
  const { effect = '', by = null, strength = 1 } = command;
  const source = command.source ?? by ?? 'host';
  const { reapply, overlap, maxStacks = 1, duration, tags = [], endsWithCaster } = me.rules.effects[effect];
  const rivals = me.dosesOf(effect).filter((dose) => overlap === 'shared' || dose.source === source);
  if (reapply === 'refuse' && rivals.length > 0) return [effect];
  const length = wholeTicks((command.duration ?? read(duration, { me })) * me.scale('durationScale', effect, ...tags));
  const fresh = { source, by, strength, appliedAt: me.age, serial: me.arena.serial++, until: me.age + length };
  const [old] = soonestFirst(rivals);
  if (!old || (reapply === 'independent' && rivals.length < maxStacks))
    me.doses.push({ ...fresh, effect, stacks: 1, since: me.age });
  else if (reapply === 'extend') Object.assign(old, fresh, { until: old.until + length });
  else if (reapply === 'stack') Object.assign(old, fresh, { stacks: Math.min(old.stacks + 1, maxStacks) });
  else Object.assign(old, fresh, reapply === 'independent' && { since: me.age });
  me.cue('effectApplied', { effect, source });
  const applied = me.doses.filter((dose) => dose.serial === fresh.serial);
  if (applied[0].until <= me.age) endDoses(me, applied, 'expired');
  else if (endsWithCaster && me.arena.get(by)?.life === 'dead') endDoses(me, applied, 'gone');
  return [];
}

export function remove(me: Fighter, { effect, tag, count, stacks }: Command) {
  const doses = newestFirst(me.doses.filter((dose) => me.grants(dose.effect, effect ?? tag ?? '')));
  const effects = [...new Set(doses.map((dose) => dose.effect))].slice(0, count);
  let left = stacks ?? Infinity;
  const emptied = doses.filter((dose) => {
    if (!effects.includes(dose.effect)) return false;
    const taken = Math.min(left, dose.stacks);
    left -= taken;
    if (stacks) dose.stacks -= taken;
    return !stacks || dose.stacks === 0;
  });
  if (stacks) for (const dose of emptied) endDoses(me, [dose], 'removed');
  else endDoses(me, emptied, 'removed');
}

/** Gives how much of `wanted` the doses of an effect have paid. */
export function spend(me: Fighter, effect: string, wanted: number) {
  let paid = 0;
  for (const dose of soonestFirst(me.dosesOf(effect))) {
    const part = Math.min(dose.strength, wanted - paid);
    paid += part;
    dose.strength = round(dose.strength - part);
    if (part > 0 && dose.strength === 0) endDoses(me, [dose], 'spent');
  }
  return paid;
}
