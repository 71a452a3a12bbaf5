/** Random fights, which must come out the same however they are run. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createWorld, startJournal } from '../../src/index.js';
import { playScenario } from '../../src/testing/index.js';

const IDS = ['ada', 'bob', 'cy'];
const at = (type, more) => ({ type, to: 'other', ...more });
const rules = {
  extends: 'blank',
  life: { dying: '1s' },
  health: { max: '60 + 10 * power' },
  stats: { power: 2 },
  needs: {
    mana: { overdraw: false, rates: [{ perSecond: 7 }] },
    vest: { max: 9, rates: [{ perSecond: 3, delay: '1s' }] },
  },
  effects: {
    ward: { duration: '3s' },
    burn: { duration: '2s', reapply: 'independent', maxStacks: 2, damage: { amount: 3, every: 500, first: 200 } },
    thorns: { duration: '4s', on: { damaged: [at('damage', { amount: 'cue.lost / 2' })] } },
    banner: { endsWithCaster: true, add: { power: 1 } },
    leech: { duration: '2s', repeat: { every: '200ms * power', do: [at('heal', { amount: 'dose.strength' })] } },
  },
  damage: {
    stages: {
      crit: {
        if: 'chance(other.power / 10)',
        amount: 'hit.amount * 2',
        do: [{ type: 'adjust', gauge: 'mana', amount: 1 }],
      },
      ward: { absorb: 'ward' },
      vest: { if: 'hit.direct', absorb: 'vest', atMost: 'hit.amount / 2' },
    },
  },
  actions: {
    jab: {
      target: { do: [{ type: 'apply', effect: 'burn' }] },
      cooldown: 300,
      do: [at('damage', { amount: 'random(4, 9)' })],
    },
    aid: {
      target: { requires: ['alive'] },
      requires: 'other.health < maxOf(other.health)',
      do: [at('apply', { effect: 'ward', strength: 8 })],
    },
    rally: { target: {}, do: [at('apply', { effect: 'banner' }), at('apply', { effect: 'leech' })] },
  },
  activities: {
    bolt: {
      duration: 500,
      costs: { mana: 40 },
      cooldown: 400,
      target: { shared: true, requires: 'other.mana > 10', do: [{ type: 'adjust', gauge: 'mana', amount: -5 }] },
      do: [at('damage', { amount: '8 * power + other.vest' })],
    },
  },
  modifiers: {
    vampire: {
      on: { dealt: [{ type: 'heal', amount: 'cue.lost / 4' }], killed: [{ type: 'cooldown', name: 'bolt' }] },
    },
  },
};

const of = fc.constantFrom;
const command = fc.oneof(
  fc.record({ type: of('act'), action: of('jab', 'jab', 'aid', 'rally'), target: of(...IDS) }),
  fc.record({ type: of('begin'), activity: of('bolt'), target: of(...IDS) }),
  of(
    { type: 'apply', effect: 'thorns' },
    { type: 'revive' },
    { type: 'respawn' },
    { type: 'setStat', stat: 'power', value: 4 },
  ),
);
const fights = fc.array(fc.tuple(of(0, 0, 0, 50, 100, 500), of(...IDS), command), { minLength: 40, maxLength: 60 });
const RUNS = { seed: 27, numRuns: 25 };

function fight(moves, { ids = IDS, ...options } = {}, onStart = (_) => {}) {
  const world = createWorld({ rules, seed: 3, ...options });
  const told = [];
  world.errors$.subscribe((error) => expect.soft(error).toBeUndefined());
  world.cues$.subscribe((cue) => told.push(cue));
  for (const id of ids) world.spawn(id);
  onStart(world);
  for (const [waitMs, id, given] of moves) {
    world.advance(waitMs);
    const foreseen = world.get(id).can(given);
    expect(world.get(id).send(given)).toEqual(foreseen);
    told.push(foreseen);
  }
  world.advance(3000);
  return { told, views: IDS.map((id) => world.get(id).view()) };
}

it('depends on neither the interpreter, nor delivery, nor who spawned first', () => {
  const types = new Set();
  const ways = [{ interpreter: 'xstate' }, { delivery: 'everyTick' }, { ids: IDS.toReversed() }];
  const isAlike = fc.property(fights, of(...ways), (moves, way) => {
    const usual = fight(moves);
    for (const { type } of usual.told) types.add(type);
    expect(fight(moves, way)).toEqual(usual);
  });
  fc.assert(isAlike, RUNS);
  expect([...types]).toEqual(expect.arrayContaining(['shielded', 'dealt', 'killed', 'completed', 'interrupted']));
});

it('is replayed from one side by a journal', () => {
  const replays = fc.property(fights, (moves) => {
    let journals = [];
    fight(moves, {}, (world) => {
      journals = world.characters.map((character) => startJournal(character));
    });
    for (const journal of journals) expect(playScenario(journal.scenario()).failures).toEqual([]);
  });
  fc.assert(replays, RUNS);
});
