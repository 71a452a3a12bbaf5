/** What a command or a tick triggers, and the queue in which that runs. */
import { obey } from './commands.js';
import { settle } from './deeds.js';
import { newestFirst } from './doses.js';
import type { Cue, Fighter, Holder } from './fighter.js';
import {
  type Command,
  CREDITED,
  type Entry,
  type Fields,
  Formula,
  holds,
  read,
  type Scope,
  wholeTicks,
} from './rules.js';

export interface Run {
  entries?: Entry[];
  scope: Scope;
  /** Its damage is secondary. */
  isAboutHit?: boolean;
  /** The actor, in the reactions of a target. */
  credit?: Fighter;
}
/** One command or tick under way. */
export interface Change {
  isSecondary: boolean;
  isTick?: boolean;
  isReset?: boolean;
  staged: Run[];
  deeds: Run[];
}

export const prefixed = (prefix: string, fields: Fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [`${prefix}.${key}`, value]));

function scopeOf(me: Fighter, { name }: Holder): Scope {
  const [side, activity] = name.split('.');
  if (side === 'activity') return { me, other: me.doing?.target };
  if (side === 'target') return { me, other: me.targetOf.find((link) => link.name === activity)?.actor };
  const [dose] = newestFirst(me.dosesOf(name));
  if (!dose) return { me };
  const locals = { ...prefixed('dose', { ...dose }), elapsed: me.age - dose.appliedAt, remaining: dose.until - me.age };
  return { me, other: me.arena.get(dose.by), locals };
}

function take(entry: Entry, run: Run, mayHit: boolean) {
  const { scope } = run;
  const { me, other } = scope;
  me.arena.count();
  const isTrue = holds(entry.if, scope);
  if ('do' in entry) {
    for (const each of (isTrue ? entry.do : entry.else) ?? []) take(each, run, mayHit);
    return;
  }
  if (!isTrue || (entry.type === 'damage' && !mayHit)) return;
  const fields = Object.entries(entry).map(([key, value]) => [
    key,
    value instanceof Formula && key !== 'if' ? value.at(scope) : value,
  ]);
  const command: Command = Object.fromEntries(fields);
  const isSecondary = entry.type === 'damage' && run.isAboutHit;
  const isCredited = CREDITED.includes(entry.type);
  if (entry.to) {
    const sent = { ...command, by: isCredited ? me.id : undefined };
    if (other) me.arena.postCommand(() => obey(other, sent, { isSecondary }));
  } else if (entry.by) obey(me, { ...command, by: other?.id }, { isSecondary, isCreditOnly: true });
  else obey(me, { ...command, by: isCredited ? run.credit?.id : undefined }, { isSecondary });
}

function hearing(me: Fighter, holder: Holder, scope: Scope, cue: Cue): Run[] {
  if (cue.type === 'dealt' && me.life !== 'alive') return [];
  const named = 'by' in cue ? cue.by : cue.victim;
  const other = named === undefined ? scope.other : me.arena.get(named as string | null);
  const isAboutHit = ['damaged', 'dealt', 'shielded'].includes(cue.type);
  const locals = { ...scope.locals, ...prefixed('cue', cue) };
  return [
    {
      entries: holder.traits.on?.[cue.type],
      scope: { me, other, locals },
      isAboutHit,
      credit: creditOf(holder, scope),
    },
  ];
}

const creditOf = (holder: Holder, scope: Scope) => (holder.name.startsWith('target.') ? scope.other : undefined);

function startPeriod(me: Fighter, { name, traits }: Holder) {
  if (traits.repeat) me.repeats[name] = me.age + wholeTicks(read(traits.repeat.every, { me }));
}

/** Applies one command or tick, and queues the reactions that it triggers. */
export function change<T>(me: Fighter, make: (now: Change) => T, isSecondary = false, before = me.active()): T {
  const scopes = new Map(before.map((holder) => [holder, scopeOf(me, holder)]));
  const [heard, wasDead] = [me.cues.length, me.life === 'dead'];
  const now: Change = { isSecondary, staged: [], deeds: [] };
  me.onEnding = () => {
    for (const holder of before) if (me.dosesOf(holder.name).length > 0) scopes.set(holder, scopeOf(me, holder));
  };
  const result = make(now);
  settle(me);
  const after = me.active();
  // A link that has just ended still names its other side.
  for (const holder of after)
    if (!before.includes(holder) || holder.name in me.rules.effects) scopes.set(holder, scopeOf(me, holder));
  const scope = (holder: Holder) => scopes.get(holder) ?? { me };
  const run = (holder: Holder, entries?: Entry[]) => ({
    entries,
    scope: scope(holder),
    credit: creditOf(holder, scope(holder)),
  });

  const due = before.filter(({ name, traits }) => now.isTick && traits.repeat && me.repeats[name] <= me.age);
  const entered = after.filter((holder) => !before.includes(holder));
  const isReset = now.isReset || (!wasDead && me.life === 'dead');
  const left = isReset ? [] : before.filter((holder) => !after.includes(holder));
  for (const holder of [...due, ...entered]) startPeriod(me, holder);
  const runs: Run[] = [
    ...now.staged,
    ...me.cues.slice(heard).flatMap((cue) => before.flatMap((holder) => hearing(me, holder, scope(holder), cue))),
    ...(me.life === 'alive' ? due : []).map((holder) => run(holder, holder.traits.repeat?.do)),
    ...left.map((holder) => run(holder, holder.traits.onExit)),
    ...entered.map((holder) => run(holder, holder.traits.onEnter)),
    ...now.deeds,
  ];
  for (const each of runs)
    for (const entry of each.entries ?? []) me.queue.push(() => take(entry, each, !(isSecondary && each.isAboutHit)));
  return result;
}
