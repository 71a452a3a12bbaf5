import { VirtualTimeScheduler } from 'rxjs';
import { expect, test } from 'vitest';
import { History } from '../../inspector/page/state/history.js';
import { endOf } from '../../inspector/page/state/moments.js';
import { Watch } from '../../inspector/watch.js';
import { answersOf } from '../../inspector/why-not.js';
import { addBots } from '../../src/cli/demo/bots.js';
import { createWorld, presetNames } from '../../src/index.js';

function watched(options = {}) {
  const world = createWorld(options);
  const ada = world.spawn('ada');
  const watch = new Watch(world, 'ada');
  const history = new History('ada');
  const pass = (ms = 0) => {
    world.advance(ms);
    history.add(JSON.parse(JSON.stringify(watch.take())));
  };
  pass();
  return { world, ada, watch, history, pass };
}

test('any moment of the past reads as the view did then', () => {
  const { ada, history, pass } = watched();
  ada.send({ type: 'move', gait: 'sprint' });
  ada.send({ type: 'apply', effect: 'poison' });
  const views = Array.from({ length: 100 }, () => {
    pass(700);
    return ada.view();
  });
  for (const view of views) expect(history.viewAt(endOf(view.age))).toEqual(view);
  const [ages, values] = history.series('stamina', 0, history.age, 5000);
  expect(ages).toEqual(ages.toSorted((a, b) => a - b));
  expect(Math.min(...values)).toBe(0.95);
});

test.each(presetNames)(
  'verdicts and chart agree at every change, however seldom the page hears (%s)',
  { tags: 'slow' },
  (rules) => {
    const world = createWorld({ rules });
    addBots(world, 12, 'verdicts');
    const followed = world.characters.map((character) => {
      const truth = new Map();
      const watch = new Watch(world, character.id);
      watch.target = 'nobody';
      character.changes$.subscribe(({ age, states }) =>
        truth.set(age, [states, answersOf(character, world.spots, 'nobody')]),
      );
      return { truth, watch, history: new History(character.id) };
    });
    for (let round = 0; round < 12; round++) {
      world.advance(5000);
      for (const { watch, history } of followed) history.add(watch.take());
    }
    expect(followed.flatMap(({ history }) => history.changes()).length).toBeGreaterThan(40);
    // Whether a spot has room is up to others, who may move later in the same tick.
    const own = (answers) => answers.filter(({ command }) => command.type !== 'hide');
    for (const { truth, history } of followed) {
      for (const { age } of history.changes()) {
        const { answers, asOf } = history.verdictsAt(endOf(age));
        const [states, expected] = truth.get(age);
        expect([history.viewAt(endOf(age)).states, own(answers), asOf]).toEqual([states, own(expected), undefined]);
      }
    }
  },
);

test('verdicts that may have changed between two askings say when they last held', () => {
  const { world, history, pass } = watched();
  pass(1000);
  world.use({ name: 'taser', gates: { sleep: () => 'tased' } });
  pass(2000);
  expect([500, 1000, 2000, 3000].map((age) => history.verdictsAt(endOf(age)).asOf)).toEqual([
    undefined,
    undefined,
    1000,
    undefined,
  ]);
});

test('a running world that moves on while it is asked leaves the entries in order', () => {
  const world = createWorld();
  const ada = world.spawn('ada');
  const scheduler = new VirtualTimeScheduler();
  world.run(scheduler);
  const watch = new Watch(world, 'ada');
  ada.send({ type: 'move', gait: 'sprint' });
  scheduler.frame = 4000;
  const { age, entries } = watch.take();
  const ages = [...entries.map((entry) => entry.age), age];
  expect(ages).toEqual(ages.toSorted((a, b) => a - b));
  expect([age, ada.age]).toEqual([4000, 4000]);
});

test('history keeps five minutes and 2,000 lines at most', () => {
  const { ada, history, pass } = watched();
  for (let count = 0; count < 2500; count++) {
    ada.send({ type: 'record', metric: 'shots', amount: count });
    if (count % 250 === 249) pass(100);
  }
  expect(history.log).toHaveLength(2000);
  pass(400_000);
  expect(history.age - history.start).toBe(300_000);
  expect(history.log.length).toBeLessThan(5);
  expect(history.viewAt(endOf(history.start)).age).toBe(history.start);
});

test('a relog continues the history, and a fresh character under the same id starts it again', () => {
  const { world, ada, history, pass } = watched();
  pass(5000);
  world.despawn('ada');
  pass(1000);
  expect([history.isPresent, history.viewAt(endOf(history.age)).age]).toEqual([false, 5000]);
  world.spawn('ada', { save: ada.save() });
  pass(1000);
  expect([history.isPresent, history.start, history.age]).toEqual([true, 0, 6000]);
  expect(history.log.map(({ entry }) => entry.kind)).toEqual(['left', 'arrived']);
  world.despawn('ada');
  world.spawn('ada');
  pass(200);
  expect([history.age, history.log.length]).toEqual([200, 1]);
});

test('time spent disconnected is a gap in the plot, not a guess', () => {
  const { world, ada, history, pass } = watched();
  ada.send({ type: 'move', gait: 'sprint' });
  pass(2000);
  ada.send({ type: 'move', gait: 'idle' });
  world.advance(3000);
  history.interrupt();
  history.add(new Watch(world, 'ada').take());
  const [ages, values] = history.series('stamina', 0, 5000, 1000);
  expect(values[ages.indexOf(3000)]).toBeNull();
  expect(values.at(-1)).toBe(97.5);
  expect(history.viewAt(endOf(4000)).age).toBe(2000);
});

test.each([
  ['one after the other', (_, send) => send()],
  ['by one listener', (world, send) => world.ticks$.subscribe(send) && world.advance(100)],
])('each of the commands that are sent at one age, %s, opens its own state and verdicts', (_, run) => {
  const { world, ada, history, pass } = watched();
  run(world, () => {
    for (const type of ['arrest', 'release', 'arrest', 'release']) ada.send({ type });
  });
  pass();
  const moments = history.log.filter(({ entry }) => entry.kind === 'command').map(({ times }) => times[0]);
  const maySleep = (moment) => history.verdictsAt(moment).answers.find((it) => it.command.type === 'sleep').verdict.ok;
  expect(moments.map((it) => history.viewAt(it).states.custody)).toEqual(['arrested', 'free', 'arrested', 'free']);
  expect(moments.map(maySleep)).toEqual([false, true, false, true]);
  expect(history.changes()).toEqual(moments);
});

test('the line before a change of rules at the same age opens under the old rules', () => {
  const { world, ada, history, pass } = watched();
  ada.send({ type: 'arrest' });
  world.retune('blank');
  pass();
  const hasCustody = (kind) => {
    const [moment] = history.log.find(({ entry }) => entry.kind === kind).times;
    return [
      history.setupAt(moment).chart.regions.some(({ name }) => name === 'custody'),
      'custody' in history.viewAt(moment).states,
    ];
  };
  expect([hasCustody('command'), hasCustody('retuned')]).toEqual([
    [true, true],
    [false, false],
  ]);
});

test('the commands that a journal lacks are counted, also when no time has passed', () => {
  const { ada, watch, history, pass } = watched({ profiles: { guard: 'roleplay' } });
  const missing = () => history.commandsBefore(watch.exportJournal().fromStep);
  const send = (count) => {
    for (let left = count; left > 0; left--) {
      ada.send({ type: 'record', metric: 'shots' });
      if (left % 300 === 1) pass();
    }
  };
  send(1999);
  expect(missing()).toBe(0);
  send(101);
  expect(missing()).toBe(1000);
  ada.send({ type: 'setProfile', name: 'guard' });
  pass();
  expect(missing()).toBe(2101);
});

test('the gate that is asked as an activity completes is told apart from its `begin`', () => {
  const rules = { activities: { rest: { duration: '1s' } } };
  const { ada, history, pass } = watched({ rules, plugins: [{ name: 'reach', gates: { begin() {} } }] });
  ada.send({ type: 'begin', activity: 'rest' });
  pass(1000);
  expect(history.log.flatMap(({ entry }) => (entry.kind === 'command' ? entry.phase : []))).toEqual([
    'start',
    'complete',
  ]);
});

test('a dose has its caster, who need not be its source', () => {
  const { ada, history, pass } = watched();
  ada.send({ type: 'apply', effect: 'poison', source: 'dart', by: 'bob' });
  ada.send({ type: 'apply', effect: 'slow' });
  pass();
  const { casters } = history.extrasAt(endOf(0));
  expect(history.viewAt(endOf(0)).effects.map(({ effect }, index) => [effect, casters[index]])).toEqual([
    ['poison', 'bob'],
    ['slow', null],
  ]);
});
