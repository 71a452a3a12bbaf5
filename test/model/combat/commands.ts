/** What each command does. */
import { act, begin, interruptAll } from './deeds.js';
import { apply, endDoses, remove } from './doses.js';
import type { Fighter } from './fighter.js';
import { die, heal, suffer } from './hits.js';
import { type Change, change } from './reactions.js';
import type { Command } from './rules.js';

export interface Verdict {
  reasons: string[];
  dealt?: number;
}
interface Origin {
  isSecondary?: boolean;
  isCreditOnly?: boolean;
}

function perform(me: Fighter, command: Command, { isCreditOnly }: Origin, now: Change): Verdict {
  const { type, amount = 0, by = null, name = null } = command;
  if (me.life === 'dead' && ['damage', 'heal', 'apply', 'adjust'].includes(type)) return { reasons: ['dead'] };
  const target = me.arena.get(command.target ?? null);
  switch (type) {
    case 'damage': {
      const { kind = 'physical', tags = [], zone = 'torso' } = command;
      const attacker = isCreditOnly ? undefined : me.arena.get(by);
      const sent = amount * (attacker?.scale('outgoing', 'all', kind, ...tags) ?? 1);
      return {
        reasons: [],
        dealt: suffer(me, { amount: sent, kind, tags, zone, direct: true, source: null, by }, now),
      };
    }
    case 'apply':
      return { reasons: apply(me, command) };
    case 'act':
      return { reasons: act(me, command.action ?? '', target, now) };
    case 'begin':
      return { reasons: begin(me, command.activity ?? '', target) };
    case 'heal': {
      const spare = heal(me, amount, by);
      if (spare > 0) me.cue('overhealed', { amount: spare, by });
      break;
    }
    case 'kill':
      if (me.life !== 'dead') die(me, 'killed', by);
      break;
    case 'respawn':
      now.isReset = true;
      endDoses(me, me.doses, 'respawned');
      me.cue('respawned');
      interruptAll(me, 'gone');
      me.life = 'alive';
      me.pushedAt = {};
      me.fill();
      break;
    case 'cancel':
      interruptAll(me, 'cancelled');
      break;
    case 'remove':
      remove(me, command);
      break;
    case 'adjust':
      me.push(command.gauge ?? '', amount);
      break;
    case 'setStat':
      me.bases[command.stat ?? ''] = command.value ?? 0;
      break;
    case 'signal':
      me.cue('signal', { name, amount, by });
      break;
    case 'cooldown':
      if (name && me.remaining(name) > 0) me.cooldowns[name] += command.add ?? -Infinity;
      break;
    case 'flag':
      me.isAlert = !!command.on;
      break;
    case 'team':
      me.team = name;
      break;
    default:
      throw new Error(`The model does not know ${type}`);
  }
  return { reasons: [] };
}

export const obey = (me: Fighter, command: Command, origin: Origin = {}) =>
  change(me, (now) => perform(me, command, origin, now), origin.isSecondary);
