/** What the bots do. Each script also tries something that will be refused, so that the log has vetoes to show. */

import { PEEK_DIRECTIONS } from '../../../machines/types/names.js';
import type { Rules } from '../../index.js';
import type { Bot, Script } from './bot.js';

export interface Role {
  readonly name: string;
  /** Whether the rules have its system. */
  readonly needs?: (rules: Rules) => boolean;
  readonly play: (bot: Bot) => Script;
}

function act(bot: Bot): void {
  const action = bot.pick(Object.entries(bot.rules.actions).flatMap(([name, { target }]) => (target ? [] : name)));
  if (action) bot.send({ type: 'act', action });
}

function* runner(bot: Bot): Script {
  bot.move('sprint');
  yield* bot.wait(4);
  act(bot);
  yield* bot.until('exhausted', true, 60);
  // Tased as it collapses, so that a plugin's veto stands beside the built-in one, and outlasts it.
  bot.tasedUntil = Infinity;
  bot.send({ type: 'incapacitate', source: 'taser', duration: '2s' });
  yield* bot.wait(2);
  bot.move('idle');
  for (let tries = 0; tries < 20 && bot.is('exhausted'); tries++) {
    if (tries % 2 === 0) bot.send({ type: 'recapacitate' });
    else act(bot);
    yield* bot.until('exhausted', false, 5);
  }
  bot.tasedUntil = bot.character.age + 3000;
  yield* bot.until('incapacitated', false, 10);
}

function* fighter(bot: Bot): Script {
  const armour = bot.pick(Object.keys(bot.rules.damage.armour));
  if (armour) bot.send({ type: 'wear', slot: 'torso', item: { armour, durability: 20 } });
  for (let round = 0; round < 20 && !bot.is('down'); round++) {
    bot.move(bot.chance(0.5) ? 'jog' : 'walk');
    act(bot);
    const kind = bot.pick(Object.keys(bot.rules.damage.kinds));
    bot.send({ type: 'damage', amount: Math.round(bot.between(6, 18)), kind });
    if (bot.chance(0.2)) bot.send({ type: 'knockDown' });
    yield* bot.wait(bot.between(1, 3));
    if (bot.is('posture.prone')) bot.send({ type: 'posture', to: 'crouching' });
    if (bot.is('posture.crouching')) bot.send({ type: 'posture', to: 'standing' });
  }
  act(bot);
  yield* bot.wait(5);
  if (bot.is('dying') && bot.chance(0.5)) bot.send({ type: 'kill' });
  yield* bot.wait(3);
  bot.send({ type: bot.chance(0.5) ? 'revive' : 'respawn' });
  bot.send({ type: 'heal', amount: 60 });
}

function* captive(bot: Bot): Script {
  bot.fill('health', 1);
  bot.send({ type: 'tie' });
  yield* bot.until('tied', true, 10);
  act(bot);
  yield* bot.wait(2);
  bot.send({ type: 'struggle' });
  yield* bot.wait(5);
  bot.send({ type: 'damage', amount: 3 });
  bot.send({ type: 'recapacitate' });
  yield* bot.wait(2);
  bot.send({ type: 'struggle' });
  yield* bot.until('tied', false, 35);
  bot.send({ type: 'untie' });
}

function* convict(bot: Bot): Script {
  bot.move('sprint');
  yield* bot.wait(3);
  bot.send({ type: 'arrest', duration: '20s' });
  yield* bot.wait(4);
  act(bot);
  bot.send({ type: 'recapacitate' });
  yield* bot.until('arrested', false, 20);
}

function* sleeper(bot: Bot): Script {
  bot.fill('health', 0.7);
  bot.send({ type: 'sleep' });
  yield* bot.wait(bot.between(12, 18));
  bot.send({ type: 'wake' });
  yield* bot.wait(3);
  bot.send({ type: 'knockOut', duration: '8s' });
  yield* bot.wait(4);
  bot.send({ type: 'wake' });
  yield* bot.wait(5);
  bot.send({ type: 'wake' });
}

function* hider(bot: Bot): Script {
  // The bots' own spots are named for their kind. The others are the game's.
  const spot = bot.pick(bot.world.spots.all.filter(({ id, kind }) => id === kind));
  bot.move('sneak');
  yield* bot.wait(2);
  bot.move('idle');
  if (!spot || !bot.send({ type: 'hide', spot: spot.id })) return;
  yield* bot.wait(3);
  bot.send({ type: 'peek', direction: bot.pick(PEEK_DIRECTIONS) ?? 'over' });
  yield* bot.wait(4);
  bot.send({ type: 'holdBreath' });
  yield* bot.wait(5);
  bot.send({ type: 'spotted', eject: bot.chance(0.3) });
  yield* bot.wait(2);
  bot.send({ type: 'unhide' });
  yield* bot.wait(2);
  bot.send({ type: 'posture', to: 'crouching' });
  bot.send({ type: 'posture', to: 'standing' });
}

function* witness(bot: Bot): Script {
  bot.send({ type: 'stressor', source: 'monster', perSecond: bot.between(4, 7) });
  yield* bot.until('catatonic', true, 40);
  act(bot);
  bot.send({ type: 'stressor', source: 'monster', perSecond: 0 });
  yield* bot.wait(7);
  bot.send({ type: 'flag', name: 'safeZone', on: true });
  for (let breaths = 0; breaths < 5; breaths++) {
    bot.send({ type: 'stress', amount: -12 });
    yield* bot.wait(2);
  }
  bot.send({ type: 'flag', name: 'safeZone', on: false });
}

function* acrobat(bot: Bot): Script {
  bot.move('sprint');
  for (const to of [
    'sliding',
    'prone',
    'standing',
    'crouching',
    'standing',
    'vaulting',
    'climbing',
    'standing',
  ] as const) {
    yield* bot.wait(bot.between(1.5, 2.5));
    // On tiles, a sprint lasts only as long as its step.
    if (to === 'sliding' && bot.rules.steps) bot.send({ type: 'step', run: true });
    bot.send({ type: 'posture', to });
    bot.send({ type: 'footfall', surface: 'gravel' });
    bot.move('walk');
  }
  bot.fill('stamina', 1);
}

function* scout(bot: Bot): Script {
  bot.move('sneak');
  bot.send({ type: 'flashlight', on: true });
  yield* bot.until('flashlight.on', false, 20);
  bot.send({ type: 'flashlight', on: true });
  yield* bot.wait(bot.between(6, 14));
}

/** Needs take many minutes by themselves, so this one puts each through its bands by hand. */
function* survivor(bot: Bot): Script {
  const needs = Object.entries(bot.rules.needs);
  const first = Math.floor(bot.between(0, needs.length));
  for (const [gauge, { bands, min, max, start = max, rates }] of [...needs.slice(first), ...needs.slice(0, first)]) {
    const flag = rates.flatMap(({ when = [] }) => when).find((tag) => ['underwater', ...bot.rules.flags].includes(tag));
    if (flag) bot.send({ type: 'flag', name: flag, on: true });
    for (const { atMost, below, atLeast, above } of Object.values(bands)) {
      const nudge = (max - min) / 50;
      const value = atMost ?? atLeast ?? (below === undefined ? (above ?? start) + nudge : below - nudge);
      bot.send({ type: 'set', gauge, value });
      yield* bot.wait(3);
    }
    if (flag) bot.send({ type: 'flag', name: flag, on: false });
    const now = bot.character.view().gauges[gauge]?.value ?? start;
    bot.send({ type: 'consume', restores: { [gauge]: Math.round(start - now) } });
    bot.send({ type: 'heal', amount: 40 });
    yield* bot.wait(1);
  }
}

function* patient(bot: Bot): Script {
  bot.fill('health', 0.45);
  for (const effect of Object.keys(bot.rules.effects)) {
    bot.send({ type: 'apply', effect, source: 'clinic' });
    yield* bot.wait(bot.between(2, 4));
  }
  for (const effect of Object.keys(bot.rules.effects)) bot.send({ type: 'remove', effect });
  bot.fill('health', 1);
}

/** Visits every state of the user's own regions. */
function* tourist(bot: Bot): Script {
  for (const [region, { initial, states }] of Object.entries(bot.rules.regions)) {
    for (const state of [...Object.keys(states).filter((name) => name !== initial), initial]) {
      bot.send({ type: 'enter', region, state });
      act(bot);
      yield* bot.wait(4);
    }
  }
}

const hasAny = (map: object): boolean => Object.keys(map).length > 0;

export const ROLES: readonly Role[] = [
  { name: 'runner', play: runner },
  { name: 'tourist', play: tourist, needs: ({ regions }) => hasAny(regions) },
  { name: 'fighter', play: fighter },
  { name: 'captive', play: captive, needs: ({ bonds }) => bonds !== null },
  { name: 'witness', play: witness, needs: ({ stress }) => stress !== null },
  { name: 'hider', play: hider, needs: ({ hiding }) => hiding !== null },
  { name: 'sleeper', play: sleeper, needs: ({ consciousness }) => consciousness !== null },
  { name: 'convict', play: convict, needs: ({ custody }) => custody !== null },
  { name: 'survivor', play: survivor, needs: ({ needs }) => hasAny(needs) },
  { name: 'acrobat', play: acrobat },
  { name: 'patient', play: patient, needs: ({ effects }) => hasAny(effects) },
  { name: 'scout', play: scout, needs: ({ flashlight }) => flashlight !== null },
];
