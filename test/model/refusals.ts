/** The reasons for which the rules refuse each command. */
import type { CheckedCommand } from '../../machines/types/commands.js';
import type { Posture } from '../../src/index.js';
import { type Body, HELPLESS } from './body.js';
import { refusesDose } from './health.js';
import { SPOT_KINDS } from './numbers.js';
import { fixingPosture } from './settle.js';

const COMMANDS_OF: Record<string, string[]> = {
  consciousness: ['sleep', 'wake', 'knockOut', 'rouse'],
  bonds: ['tie', 'untie', 'struggle'],
  custody: ['arrest', 'release'],
  flashlight: ['flashlight'],
  stress: ['stress', 'stressor', 'panic'],
  hiding: ['hide', 'unhide', 'peek', 'unpeek', 'holdBreath', 'spotted', 'animationDone'],
};

const when = (applies: unknown, reason: string) => (applies ? [reason] : []);
const dead = (body: Body) => when(body.dead, body.states.life);

function reachable({ states: { posture, gait } }: Body, to: Posture) {
  if (to === posture) return true;
  if (to === 'sliding') return posture === 'standing' && gait === 'sprint';
  const exits: Record<string, Posture[]> = {
    standing: ['crouching', 'climbing', 'vaulting'],
    crouching: ['standing', 'prone'],
    prone: ['crouching'],
    climbing: ['standing'],
  };
  return exits[posture]?.includes(to);
}

function switchedOff(body: Body, command: CheckedCommand) {
  if (command.type === 'move') return body.numbers.steps;
  if (command.type === 'step') return !body.numbers.steps;
  if ('gauge' in command) return !(command.gauge in body.gauges);
  return body.numbers.off.some((system) => COMMANDS_OF[system]?.includes(command.type));
}

function isFull(body: Body, restores: Readonly<Record<string, number>>) {
  const named = Object.keys(restores).filter((gauge) => gauge in body.gauges);
  return named.length > 0 && named.every((it) => body.value(it) > (body.numbers.needs[it]?.fullAbove ?? Infinity));
}

function ownReasons(body: Body, command: CheckedCommand): string[] {
  const { life } = body.states;
  switch (command.type) {
    case 'act': {
      const { minimum, refusedWhen = [] } = body.numbers.actions[command.action];
      return [
        ...body.granting(...HELPLESS, 'hiding', 'catatonic', 'carrying', 'exhausted'),
        ...body.granting(...refusedWhen),
        ...when(body.runs(`action.${command.action}`), 'cooldown'),
        ...when(body.percent('stamina') < minimum, 'tired'),
      ];
    }
    case 'posture':
      return [
        ...fixingPosture(body),
        ...when(!reachable(body, command.to), 'unreachable'),
        ...(['sliding', 'climbing', 'vaulting'].includes(command.to)
          ? body.granting('exhausted', 'incapacitated')
          : []),
      ];
    case 'sleep':
      return body.granting(...HELPLESS, 'hiding', 'moving');
    case 'wake':
      return [...when(!body.alive, life), ...when(body.runs('knockOut'), 'knockedOut')];
    case 'struggle':
      return [...body.granting('down'), ...(body.is('tied') ? when(!body.tie?.escapable, 'inescapable') : ['notTied'])];
    case 'hide': {
      const spot = body.around.spots.get(command.spot);
      const inside = [...body.around.bodies.values()].filter((other) => other !== body && other.spot === spot);
      const poses = spot && SPOT_KINDS[spot.kind].posture;
      return [
        ...body.granting(...HELPLESS, 'hiding', 'catatonic'),
        ...when(!spot, 'noSpot'),
        ...when(spot && inside.length >= spot.slots, 'occupied'),
        ...(poses ? [...fixingPosture(body), ...body.around.objections(body.id, 'posture')] : []),
      ];
    }
    case 'peek':
      return [
        ...when(!body.is('hidden', 'peeking'), 'notHidden'),
        ...when(body.spot && body.spot.kind !== 'cover', 'noPeeking'),
        ...when(body.runs('cooldown.peek'), 'cooldown'),
      ];
    case 'holdBreath':
      return [
        ...when(!body.is('hidden'), 'notHidden'),
        ...when(!body.runs('holdBreath') && body.runs('cooldown.holdBreath'), 'cooldown'),
      ];
    case 'flashlight':
      if (!command.on || body.states.flashlight === 'on') return [];
      return [...body.granting(...HELPLESS), ...when(body.value('battery') < 10, 'drained')];
    case 'step':
      return [...body.granting('down', 'catatonic'), ...when(body.runs('cooldown.step'), 'cooldown')];
    case 'consume': {
      const { assisted, effect, restores = {} } = command;
      return [
        ...(assisted ? dead(body) : body.granting(...HELPLESS)),
        ...(effect ? when(refusesDose(body, effect), effect) : when(isFull(body, restores), 'full')),
      ];
    }
    case 'apply':
      return [...dead(body), ...when(refusesDose(body, command.effect, command.source), command.effect)];
    case 'tie':
      return [...dead(body), ...body.granting('tied', 'arrested', 'beingTied', ...when(!command.force, 'moving'))];
    case 'arrest':
      return [...dead(body), ...(command.extend ? [] : body.granting('arrested'))];
    case 'recapacitate':
      return body.granting(...body.numbers.causes);
    case 'revive':
      return when(life === 'alive' || life === 'permadead', life);
    case 'respawn':
      return when(life === 'permadead', 'permadead');
    case 'kill':
      return when(command.permanent && life === 'dead', 'dead');
    case 'stressor':
      return command.perSecond === 0 ? [] : dead(body);
    case 'enter':
      return body.own[command.region] === command.state ? [] : dead(body);
    case 'damage':
    case 'heal':
    case 'set':
    case 'adjust':
    case 'setMax':
    case 'incapacitate':
    case 'knockOut':
    case 'knockDown':
    case 'stress':
    case 'panic':
      return dead(body);
    default:
      return [];
  }
}

/** Every reason against a command, plugins' included. None means that it is accepted. */
export function refusals(body: Body, command: CheckedCommand) {
  if (switchedOff(body, command)) return ['disabled'];
  if (command.type === 'move' ? command.gait === 'idle' : command.type === 'recapacitate' && command.source) return [];
  const { type } = command;
  return [
    ...new Set([...ownReasons(body, command), ...body.blocking(type), ...body.around.objections(body.id, type)]),
  ].sort();
}
