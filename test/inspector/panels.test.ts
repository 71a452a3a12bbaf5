import { describe, expect, onTestFinished, test } from 'vitest';
import { fieldsOf, shownFields } from '../../inspector/page/character/form-values.js';
import { shortText } from '../../inspector/page/common/words.js';
import { Roster } from '../../inspector/roster.js';
import { setupOf } from '../../inspector/setup.js';
import { Watch } from '../../inspector/watch.js';
import { answersOf } from '../../inspector/why-not.js';
import { addBots } from '../../src/cli/demo/bots.js';
import { loadRules } from '../../src/files/rules-file.js';
import { createWorld, presetNames } from '../../src/index.js';

const ARENA = loadRules('examples/rules/arena.yaml');

describe('"Why not?"', () => {
  test('aims at the chosen character, or else at the latest opponent, or else at anyone', () => {
    const world = createWorld({ rules: ARENA });
    const [ada] = ['ada', 'bob', 'cy'].map((id) => world.spawn(id));
    const watch = new Watch(world, 'ada');
    onTestFinished(() => watch.end());
    const targets = () => {
      const { answers } = watch.take().entries.findLast(({ kind }) => kind === 'answers');
      return answers.flatMap(({ command }) => command.target ?? []);
    };
    expect(targets()).toEqual(Array(5).fill('bob'));
    ada.send({ type: 'damage', amount: 1, by: 'cy' });
    expect(targets()).toEqual(Array(5).fill('cy'));
    watch.target = 'ada';
    expect(targets()).toEqual(Array(5).fill('ada'));
  });

  test.each(presetNames)('has a reason whenever an accepted sprint is none, and only then (%s)', (rules) => {
    const world = createWorld({ rules });
    addBots(world, 12, 'sprint');
    const gaits = new Set();
    for (let round = 0; round < 25; round++) {
      world.advance(1900);
      for (const character of world.characters) {
        const answers = answersOf(character, world.spots, 'nobody');
        const { command, verdict, slowed } = answers.find(({ command }) => ['move', 'step'].includes(command.type));
        if (!verdict.ok) continue;
        expect(slowed?.vetoes).not.toEqual([]);
        character.send(command);
        expect(character.view().states.gait).toBe(slowed?.gait ?? 'sprint');
        gaits.add(slowed?.gait);
      }
    }
    expect(gaits.size).toBeGreaterThan(1);
  });

  test.each([
    [{ type: 'posture', to: 'crouching' }, 'crouchWalk', ['crouching']],
    [{ type: 'set', gauge: 'stamina', value: 15 }, 'walk', ['tired']],
    [{ type: 'apply', effect: 'limp' }, 'jog', ['limp']],
  ])('after %j says that a sprint will be a %s', (command, gait, reasons) => {
    const world = createWorld({ rules: { gaits: { sprint: { minimum: 20 } }, effects: { limp: { fastest: 'jog' } } } });
    const ada = world.spawn('ada');
    ada.send(command);
    const { slowed } = answersOf(ada, world.spots, 'ada').find((it) => it.command.type === 'move');
    expect([slowed.gait, slowed.vetoes.map(({ reason }) => reason)]).toEqual([gait, reasons]);
  });
});

describe('the form', () => {
  const formsOf = (rules) => setupOf(createWorld({ rules }).spawn('ada')).forms;

  test('leaves out a command that names something of which the rules have none', () => {
    const naming = ['act', 'begin', 'cooldown', 'enter', 'apply', 'remove', 'setStat', 'setProfile'];
    const offered = (rules) => naming.filter((type) => formsOf(rules).some((form) => form.type === type));
    expect(offered('blank')).toEqual([]);
    expect(offered(ARENA)).toEqual(['act', 'begin', 'cooldown', 'apply', 'remove', 'setStat']);
  });

  test.each([...presetNames, ARENA])('offers only what the rules can take (%#)', (rules) => {
    const ada = createWorld({ rules }).spawn('ada');
    const typed = { text: 'x', number: '1', duration: '1s', json: 'null' };
    for (const { type, fields } of setupOf(ada).forms) {
      const needed = shownFields(fields, new Map(), []).filter((it) => it.isRequired || it.name === 'effect');
      const values = new Map(needed.map(({ name, kind, choices }) => [name, choices[0] ?? typed[kind]]));
      expect(JSON.stringify([type, ada.can({ type, ...fieldsOf(needed, values) })])).not.toContain('disabled');
    }
  });

  test('asks for a target only with an action that takes one', () => {
    const { fields } = formsOf({ actions: { jab: { target: {} } } }).find(({ type }) => type === 'act');
    const shown = (action) => shownFields(fields, new Map([['action', action]]), []).map(({ name }) => name);
    expect([shown('jump'), shown('jab')]).toEqual([['action'], ['action', 'target']]);
  });
});

describe('the roster', () => {
  const query = (state) => ({ search: '', state, from: 0 });

  test('puts the gravest state first', () => {
    const world = createWorld({ rules: 'roleplay' });
    const ada = world.spawn('ada');
    ada.send({ type: 'move', gait: 'walk' });
    ada.send({ type: 'set', gauge: 'stamina', value: 10 });
    ada.send({ type: 'arrest' });
    const [{ states }] = new Roster(world).page(query(null)).rows;
    expect(states).toEqual(['custody.arrested', 'mobility.incapacitated', 'stamina.low', 'gait.walk']);
  });

  test.each(['bonds.tied', 'tied'])('keeps the filter %s while the rules have it, and no longer', (state) => {
    const world = createWorld({ rules: 'roleplay' });
    world.spawn('ada');
    expect(new Roster(world).page(query(state))).toMatchObject({ matching: 0, lapsed: undefined });
    world.retune('blank');
    const { matching, lapsed, tags } = new Roster(world).page(query(state));
    expect([matching, lapsed, tags.map(({ tag }) => tag)]).toEqual([1, state, ['alive']]);
  });
});

test('a small gauge shows its fraction', () => {
  expect([1.5, 0.04, 97.5].map(shortText)).toEqual(['1.5', '0.04', '98']);
});
