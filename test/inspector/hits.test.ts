import { expect, onTestFinished, test } from 'vitest';
import { runtimeOf } from '../../actors/character-handle.js';
import { rowsOf } from '../../inspector/page/character/hit-rows.js';
import { Watch } from '../../inspector/watch.js';
import { startTrace } from '../../machines/systems/damage/trace.js';
import { loadRules } from '../../src/files/rules-file.js';
import { createWorld } from '../../src/index.js';

const ARENA = loadRules('examples/rules/arena.yaml');

function watching(world, id) {
  const watch = new Watch(world, id);
  onTestFinished(() => watch.end());
  return () => JSON.parse(JSON.stringify(watch.take())).entries.flatMap((entry) => entry.hit ?? []);
}

function duel(seed = 1) {
  const world = createWorld({ rules: ARENA, seed });
  const spawn = (id, flag) => {
    const character = world.spawn(id, { stats: { leech: 0.5, crit: seed === 1 ? 0 : 0.5 } });
    character.send({ type: 'flag', name: flag, on: true });
    return character;
  };
  return { world, ada: spawn('ada', 'knight'), bob: spawn('bob', 'knight'), cy: spawn('cy', 'mage') };
}

const pathOf = (hit) => rowsOf(hit).map((row) => Object.values(row).filter(Boolean).join(' | '));
const setOffBy = (hit) => hit.setOff.map(({ id, cue, command }) => `${id} ${cue ? `cue ${cue.type}` : command.type}`);

test.each(['ada', 'bob'])('a hit has its path, and what it set off on both, when only %s is watched', (id) => {
  const { world, ada, bob } = duel();
  bob.send({ type: 'apply', effect: 'barrier', strength: 2 });
  const hits = watching(world, id);
  ada.send({ type: 'act', action: 'strike', target: 'bob' });
  const [strike, thorns, ...others] = hits();
  expect([strike, thorns, others]).toMatchObject([{ victim: 'bob', by: 'ada' }, { victim: 'ada', by: 'bob' }, []]);
  expect(pathOf(strike)).toEqual([
    'sent | by actions.strike | 20',
    'stage armour | hit.amount * 100 / (100 + armour) | −10 | 10',
    'stage barrier | barrier took 2 | −2 | 8',
  ]);
  expect(setOffBy(strike)).toEqual([
    ...['bob cue effectEnded', 'bob cue shielded', 'bob cue damaged'],
    ...['ada cue dealt', 'ada heal', 'ada cue overhealed'],
    ...['ada damage', 'ada cue damaged'],
    ...['bob cue dealt', 'bob heal', 'bob cue healed'],
  ]);
  expect(pathOf(thorns).slice(0, 2)).toEqual([
    'sent | by modifiers.fighter.on.damaged | 2',
    "stage armour | skipped, needs hit.kind == 'physical' | 2",
  ]);
});

test('the path has each built-in defence, and the pulse of an effect has its own', () => {
  const world = createWorld({
    rules: {
      damage: { armour: { mail: { all: 0.75 } } },
      effects: {
        rage: { outgoing: { all: 2 } },
        tough: { resistances: { all: 0.5 } },
        ache: { damage: { amount: 400, every: '1s', lethal: false } },
      },
    },
  });
  const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
  ada.send({ type: 'apply', effect: 'rage' });
  bob.send({ type: 'apply', effect: 'tough' });
  bob.send({ type: 'wear', slot: 'torso', item: { armour: 'mail' } });
  const hits = watching(world, 'ada');
  const hit = { type: 'damage', amount: 20, by: 'ada' };
  bob.can(hit);
  bob.send(hit);
  bob.send({ type: 'apply', effect: 'ache', by: 'ada' });
  world.advance(1000);
  bob.send({ type: 'flag', name: 'noclip', on: true });
  world.retune({ damage: { invincibleWhen: ['noclip'] } });
  bob.send(hit);
  expect(hits().map(pathOf)).toEqual([
    [
      'sent | by the host | 20',
      'attacker | effect.rage | ×2 | 40',
      'resistances | effect.tough | ×0.5 | 20',
      'worn torso | damage.armour.mail | −5 | 15',
    ],
    ['sent | by ache | 400', 'resistances | effect.tough | ×0.5 | 200', 'not lethal | −116 | 84'],
    ['sent | by the host | 20', 'resistances | damage.invincibleWhen | ×0 | 0'],
  ]);
});

test('a pulse is credited with the reactions to it, and not with the rest of its tick', () => {
  const record = (metric) => [{ type: 'record', metric }];
  const world = createWorld({
    rules: {
      extends: 'blank',
      damage: { stages: { count: { do: record('staged') } } },
      effects: { burn: { damage: { amount: 60, every: '1s' } } },
      modifiers: {
        all: { repeat: { every: '1s', do: record('beat') }, on: { damaged: record('hurt'), killed: record('won') } },
      },
    },
  });
  world.spawn('ada');
  world.spawn('bob').send({ type: 'apply', effect: 'burn', by: 'ada' });
  const hits = watching(world, 'bob');
  world.advance(2000);
  const recorded = ({ setOff }) => setOff.flatMap(({ id, command }) => (command ? `${id} ${command.metric}` : []));
  expect(hits().map(recorded)).toEqual([
    ['bob staged', 'bob hurt'],
    ['bob staged', 'bob hurt', 'ada won'],
  ]);
});

test.each([2, 3, 4])('watching changes nothing in a fight, and each path ends at the damage done (seed %i)', (seed) => {
  const fight = (isWatched) => {
    const { world, ada, bob, cy } = duel(seed);
    const [cues, paths] = [[], []];
    const hits = isWatched ? watching(world, 'bob') : () => [];
    world.cues$.subscribe((cue) => cues.push(cue));
    for (let round = 0; round < 12; round++) {
      cy.send({ type: 'begin', activity: 'fireball', target: 'bob' });
      ada.send({ type: 'act', action: 'strike', target: 'bob' });
      bob.send(round % 3 ? { type: 'act', action: 'strike', target: 'cy' } : { type: 'apply', effect: 'barrier' });
      world.advance(1000);
      paths.push(...hits());
    }
    return { cues, paths, world };
  };
  const { cues, paths, world } = fight(true);
  expect(cues).toEqual(fight(false).cues);
  const damaged = cues.filter(({ type, id, by }) => type === 'damaged' && [id, by].includes('bob'));
  expect(damaged.length).toBeGreaterThan(5);
  expect(paths.map(({ steps }) => steps.at(-1).left).filter(Boolean)).toEqual(damaged.map(({ amount }) => amount));
  for (const id of ['ada', 'cy']) expect(runtimeOf(world.get(id)).watchers).toEqual([]);
});

test('a hit records nothing unless its victim or its attacker is watched', () => {
  const { world, bob } = duel();
  const isTraced = (by) => startTrace(runtimeOf(bob).state, by, 1) !== undefined;
  const watch = new Watch(world, 'ada');
  expect([isTraced('ada'), isTraced('cy'), isTraced(null)]).toEqual([true, false, false]);
  watch.end();
  expect(isTraced('ada')).toBe(false);
});
