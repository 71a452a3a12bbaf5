/** Random commands, with numbers on and next to the thresholds of the rules. */
import fc from 'fast-check';
import type { CheckedCommand } from '../../machines/types/commands.js';
import { ARMOUR, type Numbers, PRESETS, SPOT_KINDS } from './numbers.js';

type Fields = Record<string, fc.Arbitrary<unknown>>;

export const IDS = ['ada', 'bob', '__proto__'];

const one = fc.constantFrom;
const mostly = (usual: unknown, ...others: unknown[]) => one(usual, usual, usual, ...others);
const source = one('a', 'b');
const duration = one(0, 50, 100, 250, 1000, 2000, 2500, 7000, null);
const level = one(0, 0.2, 1, 1.1, 5, 9.9, 10, 14.9, 15, 20, 25, 25.1, 30, 31, 35, 36, 40, 49, 50, 51, 60, 75, 76, 100);
const terrain = one(0.7, 1, 1.6, 3);
const item = fc.record(
  { warmth: one(-3, 1, 2.55), armour: one(...Object.keys(ARMOUR)), durability: one(3, 20) },
  { requiredKeys: [] },
);

function command(weight: number, type: string, required: Fields = {}, optional: Fields = {}) {
  const fields = { type: fc.constant(type), ...required, ...optional };
  const requiredKeys = ['type', ...Object.keys(required)] as never[];
  const arbitrary = fc.record(fields, { requiredKeys, noNullPrototype: true }) as fc.Arbitrary<CheckedCommand>;
  return { weight, arbitrary };
}

/** Groups of commands that bear on each other. A run leans on a few of them, so that it gets deep into those. */
export function commandGroups(all: Numbers[]) {
  const { steps } = all[0];
  // A name comes up once for each set of rules that has it, and the rules' own more often than the presets'.
  const namesOf = (key: 'needs' | 'effects' | 'actions') =>
    all.flatMap((it) => Object.keys(it[key])).flatMap((name) => Array(name in PRESETS.default[key] ? 1 : 4).fill(name));
  const needs = namesOf('needs');
  const gauge = one('health', 'stamina', 'battery', 'stress', ...Object.keys(PRESETS.default.needs), ...needs);
  const need = needs.length > 0 ? one(...needs) : gauge;
  const effect = one(...namesOf('effects'));
  const flag = one(
    'vehicle',
    'underwater',
    'dirt',
    ...all.flatMap(({ flags }) => flags.slice(PRESETS.default.flags.length)),
  );
  const entries = all.flatMap(({ regions }) =>
    Object.entries(regions).flatMap(([region, { states }]) =>
      Object.keys(states).map((state) => command(1, 'enter', { region: one(region), state: one(state) }).arbitrary),
    ),
  );
  const groups = {
    moving: [
      command(steps ? 1 : 8, 'move', { gait: one('idle', 'idle', 'sneak', 'walk', 'jog', 'sprint', 'sprint') }),
      command(steps ? 8 : 1, 'step', { run: mostly(true, false) }, { from: terrain, into: terrain }),
      command(4, 'act', { action: one(...namesOf('actions')) }),
      command(6, 'posture', {
        to: one('standing', 'standing', 'crouching', 'prone', 'sliding', 'climbing', 'vaulting'),
      }),
      command(3, 'set', { gauge: one('stamina'), value: level }),
      command(1, 'setMax', { gauge: one('stamina', 'health'), max: one(40, 80, 200) }, { keepRatio: fc.boolean() }),
      command(1, 'knockDown', {}, { duration }),
    ],
    restraint: [
      command(4, 'tie', {}, { by: one(...IDS), duration, force: fc.boolean(), escapable: mostly(true, false) }),
      command(2, 'untie'),
      command(4, 'struggle'),
      command(2, 'arrest', {}, { duration, extend: fc.boolean() }),
      command(2, 'release'),
      command(2, 'incapacitate', { source }, { duration }),
      command(2, 'recapacitate'),
      command(2, 'recapacitate', { source }),
      command(2, 'flag', { name: one('carrying', 'noclip'), on: mostly(false, true, true), source }),
    ],
    sleeping: [
      command(4, 'sleep'),
      command(2, 'wake'),
      command(1, 'knockOut', {}, { duration }),
      command(1, 'rouse'),
      command(3, 'flashlight', { on: mostly(true, false) }),
      command(1, 'set', { gauge: one('battery', 'health'), value: level }),
    ],
    harm: [
      command(
        6,
        'damage',
        { amount: one(-5, 0, 1, 7.5, 20, 50, 120) },
        {
          kind: one('physical', 'fire', 'fear', 'true'),
          zone: one('torso', 'head'),
          penetrating: mostly(false, true),
          by: one(...IDS),
        },
      ),
      command(2, 'heal', { amount: one(0, 1, 30) }),
      command(1, 'kill', {}, { cause: one('suicide', 'fall') }),
      command(2, 'revive', {}, { health: one(1, 60) }),
      command(2, 'respawn'),
      command(1, 'team', { name: one('red', null) }),
      command(4, 'apply', { effect, source }, { duration, strength: one(0.5, 1, 2) }),
      command(1, 'remove', { effect }),
      command(1, 'remove', { effect, source }),
      command(2, 'wear', { slot: one('torso', 'head'), item: fc.option(item) }),
    ],
    needs: [
      command(5, 'set', { gauge: need, value: level }),
      command(1, 'set', { gauge, value: level }),
      command(1, 'adjust', { gauge, amount: one(-30, -1, 2.5, 30) }),
      command(
        3,
        'consume',
        {
          restores: fc.dictionary(fc.oneof(one('hunger', 'thirst', 'health'), need), one(-10, 5, 30), {
            noNullPrototype: true,
            maxKeys: 3,
          }),
        },
        { assisted: fc.boolean() },
      ),
      command(1, 'consume', { restores: one({ thirst: 20 }), effect }),
      command(3, 'flag', { name: flag, on: fc.boolean(), source }),
      command(1, 'ambient', { temperature: one(-100, 0, 10, 20, 31, 100) }),
    ],
    stress: [
      command(4, 'stress', { amount: one(-30, -5, -4, 5, 20, 40, 60, 100) }),
      command(3, 'stressor', { source, perSecond: one(0, 0, 0.5, 3, 10, 45) }, { decay: one(0, 1, 4) }),
      command(1, 'panic', { duration }),
      command(1, 'flag', { name: one('safeZone'), on: fc.boolean(), source }),
    ],
    hiding: [
      command(6, 'hide', { spot: one('cover', 'cover', ...Object.keys(SPOT_KINDS)) }),
      command(2, 'unhide'),
      command(3, 'peek', { direction: one('left', 'right', 'over') }),
      command(1, 'unpeek'),
      command(2, 'holdBreath'),
      command(1, 'spotted', {}, { eject: fc.boolean() }),
      command(2, 'animationDone'),
    ],
    own: [
      command(5, 'apply', { effect }, { source: one('a'), duration, strength: one(0.5, 2) }),
      command(1, 'remove', { effect }),
      command(2, 'flag', { name: flag, on: fc.boolean() }),
      command(2, 'set', { gauge: need, value: level }),
      command(2, 'move', { gait: one('idle', 'sneak', 'sprint') }),
      ...(entries.length > 0 ? [{ weight: 4, arbitrary: fc.oneof(...entries) }] : []),
    ],
  };
  const rare = [
    command(8, 'respawn'),
    command(1, 'kill', { permanent: one(true) }),
    command(2, 'footfall', { surface: one('wood') }),
    command(2, 'record', { metric: one('shots') }),
  ];
  return Object.entries({ ...groups, rare }).map(([name, commands]) => ({
    name,
    /** Whether a run may lean on it. The others still come up now and then. */
    central: name !== 'rare' && all.some(({ off }) => !off.includes(name)),
    arbitrary: fc.oneof(...commands),
  }));
}

/** Whether the rules have every name in a command. The library throws on one that they lack. */
export function fits({ needs, effects, actions, regions, flags }: Numbers, command: CheckedCommand) {
  const gauges = ['health', 'stamina', 'battery', 'stress', ...Object.keys({ ...PRESETS.default.needs, ...needs })];
  if ('gauge' in command) return gauges.includes(command.gauge);
  if ('restores' in command && !Object.keys(command.restores ?? {}).every((it) => gauges.includes(it))) return false;
  if ('effect' in command) return (command.effect as string) in effects;
  if (command.type === 'enter') return command.state in (regions[command.region]?.states ?? {});
  return command.type === 'act' ? command.action in actions : command.type !== 'flag' || flags.includes(command.name);
}
