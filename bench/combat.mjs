// What it costs when characters act on each other: a hit, a raid, many duels, and a death.
// Usage: npm run build && node --expose-gc bench/combat.mjs
import assert from 'node:assert/strict';
import { resolveRules } from 'vitalchart';
import { cpuUs, heapBytes, median, quantile, row, show, table } from './measure.mjs';
import { crowd, TICK_MS } from './workloads.mjs';

const ROUNDS = 9;
const CAST_MS = 1000;
const DEATHS = 500;

/** So much health that nobody dies of hits: the dead are cheap, and would flatter the figures. */
const BASE = { extends: 'blank', health: { max: 1e9 }, stats: { power: 10, armour: 50 } };
const strike = { target: {}, do: [{ type: 'damage', to: 'other', amount: 'power' }] };
const BARE = resolveRules({ ...BASE, actions: { strike } });
const FULL = resolveRules({
  ...BASE,
  needs: { mana: { overdraw: false, rates: [{ perSecond: 10 }] } },
  damage: {
    stages: {
      armour: { if: "hit.kind == 'physical'", amount: 'hit.amount * 100 / (100 + armour)' },
      barrier: { absorb: 'barrier' },
    },
  },
  effects: {
    barrier: { duration: '10s' },
    burn: { duration: '3s', damage: { amount: 1, every: '500ms', kind: 'fire' } },
    inspired: { endsWithCaster: true, add: { power: 5 } },
  },
  actions: { strike },
  activities: {
    fireball: {
      duration: CAST_MS,
      costs: { mana: 5 },
      interruptedBy: [],
      target: { shared: true, requires: ['alive'] },
      do: [
        { type: 'damage', to: 'other', kind: 'fire', amount: '3 * power * (chance(0.2) ? 2 : 1)' },
        { type: 'apply', to: 'other', effect: 'burn' },
      ],
    },
  },
  modifiers: { vampire: { on: { dealt: [{ type: 'heal', amount: 'cue.lost / 10' }] } } },
});

/** A refusal is cheap too, so none may pass unseen. */
const send = (character, command) => assert(character.send(command).ok);

// Each workload below is a function that plays one round, and gives the CPU µs of one hit, cast or death.

/** 1,000 characters in pairs. `commandAt` is given the id of the character's partner. */
function hits(rules, commandAt) {
  const { characters } = crowd(1000, rules);
  const commands = characters.map((_, index) => commandAt(characters[index ^ 1].id));
  const passes = 20;
  const play = () => {
    for (let pass = 0; pass < passes; pass++)
      for (let index = 0; index < characters.length; index++) send(characters[index], commands[index]);
  };
  return () => cpuUs(play) / passes / characters.length;
}

/** Whoever has a target casts without a pause. The casts are spread evenly over the ticks. */
function casts(population, targetOf, seconds) {
  const { world, characters } = crowd(population, FULL);
  const casters = characters.flatMap((character, index) => {
    const target = characters[targetOf(index)];
    return target === character
      ? []
      : { character, command: { type: 'begin', activity: 'fireball', target: target.id } };
  });
  let landed = 0;
  world.cues$.subscribe(({ type, direct }) => {
    if (type === 'dealt' && direct) landed++;
  });
  const ticks = CAST_MS / TICK_MS;
  const second = () => {
    for (let tick = 0; tick < ticks; tick++) {
      for (let i = tick; i < casters.length; i += ticks) send(casters[i].character, casters[i].command);
      world.advance(TICK_MS);
    }
  };
  second();
  return () => {
    landed = 0;
    const us = cpuUs(() => {
      for (let i = 0; i < seconds; i++) second();
    });
    assert.equal(landed, casters.length * seconds);
    return us / landed;
  };
}

/** Everyone holds a partner's aura, so a death that searched for its doses would show. Only the deaths are timed. */
function deaths(population) {
  const { characters } = crowd(population, FULL);
  const inspire = (index) =>
    send(characters[index ^ 1], { type: 'apply', effect: 'inspired', by: characters[index].id });
  for (const index of characters.keys()) inspire(index);
  const victims = Array.from({ length: DEATHS }, (_, n) => 2 * n);
  const once = () => {
    const us = cpuUs(() => {
      for (const index of victims) send(characters[index], { type: 'kill', by: characters[index ^ 1].id });
    });
    for (const index of victims) {
      assert(!characters[index ^ 1].is('inspired'));
      send(characters[index], { type: 'respawn' });
      inspire(index);
      inspire(index ^ 1);
    }
    return us;
  };
  return () => Array.from({ length: 8 }, once).reduce((a, b) => a + b) / 8 / DEATHS;
}

/** The two take turns, because the speed of a shared machine drifts. The first two rounds only warm up. */
function compare(name, plays) {
  const rounds = Array.from({ length: ROUNDS + 2 }, () =>
    plays.map((play) => {
      heapBytes();
      return play();
    }),
  ).slice(2);
  const ratios = rounds.map(([a, b]) => a / b);
  const us = plays.map((_, side) => median(rounds.map((round) => round[side])));
  const middle = [0.25, 0.75].map((share) => show(quantile(ratios, share))).join(' to ');
  row(name, ...us, median(ratios), middle);
}

const plain = () => ({ type: 'damage', amount: 10 });
const credited = (by) => ({ type: 'damage', amount: 10, by });
const struck = (target) => ({ type: 'act', action: 'strike', target });
const partner = (index) => index ^ 1;
const boss = () => 0;

table('Workload, and what it is set against', 'CPU µs', 'The other, µs', 'Ratio', 'Middle half');
compare('a `damage` with `by`; a plain `damage`', [hits(BARE, credited), hits(BARE, plain)]);
compare('an action that hits its target; a plain `damage`', [hits(BARE, struck), hits(BARE, plain)]);
compare('the same with stages and lifesteal; a plain `damage` there', [hits(FULL, struck), hits(FULL, plain)]);
compare('a cast, with 40 casters on one boss; in 20 duels', [casts(41, boss, 25), casts(40, partner, 25)]);
compare('a cast, in 5,000 duels at once; in 500', [casts(10_000, partner, 1), casts(1000, partner, 3)]);
compare('a death among 50,000; among 1,000', [deaths(50_000), deaths(1000)]);
