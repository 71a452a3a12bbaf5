/** Actions and activities: what refuses them, what they cost, and how they end. */
import type { Fighter, Link } from './fighter.js';
import { type Change, change, type Run } from './reactions.js';
import { type Deed, holds, read, round, type Scope, type Side, wholeTicks } from './rules.js';

const costOf = (deed: Deed, scope: Scope) => read(deed.costs?.mana ?? 0, scope) * scope.me.scale('costScale', 'mana');
const lacks = (deed: Deed, scope: Scope) =>
  !scope.me.rules.needs.mana.overdraw && round(costOf(deed, scope)) > round(scope.me.gauges.mana);

function pay(name: string, deed: Deed, scope: Scope) {
  const { me } = scope;
  const [cost, cooldown] = [costOf(deed, scope), read(deed.cooldown ?? 0, scope)];
  me.push('mana', -cost);
  me.cooldowns[name] = me.age + wholeTicks(cooldown);
}

/** Why one side cannot take part. Between its start and its end, a `requires` that reads the other is not asked. */
function objections(side: Side, scope: Scope, isActor: boolean, isMidway = false) {
  const isAsked = !(isMidway && side.requires?.text.includes('other'));
  return [
    ...(isActor && scope.me.life !== 'alive' ? [scope.me.life] : []),
    ...(side.interruptedBy ?? []).filter((tag) => scope.me.is(tag)),
    ...(isAsked && !holds(side.requires, scope) ? ['unmet'] : []),
  ];
}

function refusals(me: Fighter, name: string, deed: Deed, other?: Fighter) {
  const reasons = objections(deed, { me, other }, true);
  if (me.remaining(name) > 0) reasons.push('cooldown');
  if (lacks(deed, { me, other })) reasons.push('lacking');
  if (deed.target) reasons.push(...(other ? objections(deed.target, { me: other, other: me }, false) : ['noTarget']));
  return reasons;
}

const targetDo = (actor: Fighter, deed: Deed, me: Fighter): Run => ({
  entries: deed.target?.do,
  scope: { me, other: actor },
  credit: actor,
});
const delivery = (run: Run) => () => change(run.scope.me, (now) => now.deeds.push(run));

export function act(me: Fighter, action: string, other: Fighter | undefined, now: Change) {
  const deed = me.rules.actions[action];
  const reasons = refusals(me, action, deed, other);
  if (reasons.length > 0) return reasons;
  pay(action, deed, { me, other });
  me.cue('acted', { action, target: other?.id ?? null });
  now.deeds.push({ entries: deed.do, scope: { me, other } });
  if (other) me.arena.postDo(delivery(targetDo(me, deed, other)));
  return [];
}

const about = ({ name, actor, target }: Link) => ({ activity: name, actor: actor.id, target: target?.id ?? null });
const isExclusive = (link: Link) => !link.deed.target?.shared;

export function begin(me: Fighter, name: string, named?: Fighter) {
  const deed = me.rules.activities[name];
  if (me.doing?.name === name && me.doing.target === named) return [];
  const isShared = deed.target?.shared;
  const target = named === me && !isShared ? undefined : named;
  const reasons = refusals(me, name, deed, target);
  const isTaken = !isShared && target?.targetOf.some((link) => link.name === name);
  if (me.doing || isTaken || (deed.target && !isShared && me.targetOf.some(isExclusive))) reasons.push('busy');
  if (reasons.length > 0) return reasons;
  const scope = { me, other: target };
  const link = { name, deed, actor: me, target, until: me.age + read(deed.duration ?? Infinity, scope) };
  if (deed.duration === undefined) pay(name, deed, scope);
  me.doing = link;
  me.cue('begun', about(link));
  if (target === me) me.targetOf.push(link);
  else if (target)
    me.arena.post(() =>
      change(target, () => {
        target.targetOf.push(link);
        target.cue('begun', about(link));
      }),
    );
  return [];
}

const ownFirst = (me: Fighter) => [...me.targetOf].sort((a, b) => Number(b.actor === me) - Number(a.actor === me));

function leave(me: Fighter, link: Link, type: string, fields = {}) {
  if (me.doing !== link && !me.targetOf.includes(link)) return;
  if (me.doing === link) me.doing = undefined;
  me.targetOf = me.targetOf.filter((each) => each !== link);
  me.cue(type, { ...about(link), ...fields });
}

function end(me: Fighter, link: Link, type: string, fields = {}) {
  leave(me, link, type, fields);
  const partner = link.actor === me ? link.target : link.actor;
  if (partner && partner !== me) me.arena.post(() => change(partner, () => leave(partner, link, type, fields)));
}

export function interruptAll(me: Fighter, reason: string) {
  if (me.doing) end(me, me.doing, 'interrupted', { reason, side: 'actor' });
  for (const link of me.targetOf) end(me, link, 'interrupted', { reason, side: 'target' });
}

export function interruptByHit(me: Fighter) {
  if (me.doing?.deed.interruptedBy?.includes('hit')) end(me, me.doing, 'interrupted', { reason: 'hit', side: 'actor' });
  for (const link of ownFirst(me))
    if (link.deed.target?.interruptedBy?.includes('hit'))
      end(me, link, 'interrupted', { reason: 'hit', side: 'target' });
}

/** Brings modifiers up to date, and interrupts what cannot go on. */
export function settle(me: Fighter) {
  me.settle();
  const check = (link: Link, rules: Side, side: string) => {
    const [reason] = objections(rules, { me }, side === 'actor', true);
    if (reason) end(me, link, 'interrupted', { reason, side });
    return !!reason;
  };
  // The end of one may take away what another requires.
  for (let hasEnded = true; hasEnded; )
    hasEnded =
      (!!me.doing && check(me.doing, me.doing.deed, 'actor')) ||
      ownFirst(me).some((link) => check(link, link.deed.target ?? {}, 'target'));
}

export function complete(link: Link, now: Change) {
  const { actor: me, target: other, deed } = link;
  const stop = (reason: string, side: string) => end(me, link, 'interrupted', { reason, side });
  if (!holds(deed.requires, { me, other })) return stop('unmet', 'actor');
  if (lacks(deed, { me, other })) return stop('lacking', 'actor');
  if (other && !holds(deed.target?.requires, { me: other, other: me })) return stop('unmet', 'target');
  pay(link.name, deed, { me, other });
  leave(me, link, 'completed');
  now.deeds.push({ entries: deed.do, scope: { me, other } });
  if (!other) return;
  const run = targetDo(me, deed, other);
  const later = delivery(run);
  // If the actor sends nothing, the target hears of the end and starts its `do` in one change.
  const hear = (theirs: Change) => {
    leave(other, link, 'completed');
    if (me.arena.takeIfNext(later)) theirs.deeds.push(run);
  };
  if (other !== me) me.arena.post(() => change(other, hear));
  me.arena.postDo(later);
}
