import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createWorld, resolveRules } from '../../src/index.js';
import { loadRules } from '../../src/server/index.js';
import { loadScenario, playScenario } from '../../src/testing/index.js';
import { scratchFile } from '../support/scratch.js';

const rules = { extends: 'blank', effects: { wet: { duration: '5s' } } };
const orc = { health: { max: 400 }, modifiers: { soggy: { when: 'wet', speed: 0.5 } } };
const gaugesOf = (world, profile) => Object.keys(world.spawn(profile, { profile }).view().gauges);

describe('a profile', () => {
  it("extends the world's rules unless it says otherwise", () => {
    const world = createWorld({
      rules,
      profiles: { orc, villager: { extends: 'roleplay' }, chief: { extends: { extends: rules, ...orc }, stamina: {} } },
    });
    expect(gaugesOf(world, 'orc')).toEqual(['health']);
    expect(gaugesOf(world, 'villager')).toContain('hunger');
    expect(gaugesOf(world, 'chief')).toEqual(['health', 'stamina']);
    expect(world.get('chief').view().gauges.health.max).toBe(400);
  });

  it('follows a retune, which it can also refuse', () => {
    const world = createWorld({ rules, profiles: { orc } });
    const grunt = world.spawn('grunt', { profile: 'orc' });
    world.retune({ ...rules, needs: { mana: {} } });
    expect(grunt.view().gauges).toMatchObject({ health: { max: 400 }, mana: { value: 100 } });
    expect(() => world.retune('blank')).toThrow(/Profile "orc".*unknown name "wet"/);
    expect(Object.keys(world.rules.needs)).toEqual(['mana']);
  });

  it("does so from a file too, in a scenario with the world's names", (context) => {
    const folder = dirname(scratchFile(context));
    const write = (name, value) => {
      writeFileSync(join(folder, name), JSON.stringify(value));
      return join(folder, name);
    };
    const big = loadRules(write('big.json', { health: { max: 400 } }));
    expect(gaugesOf(createWorld({ rules, profiles: { big } }), 'big')).toEqual(['health']);
    write('orc.json', orc);
    const steps = [{ expect: { 'gauges.health.max': 400, 'gauges.hunger': null } }];
    const scenario = { rules, profiles: { orc: 'orc.json' }, characters: [{ id: 'ada', profile: 'orc' }], steps };
    expect(playScenario(loadScenario(write('play.json', scenario))).passed).toBe(true);
  });
});

it('an error in rules that are extended says where it is, and a circle is refused', () => {
  expect(() => resolveRules({ extends: { health: { mx: 1 } } })).toThrow('extends.health.mx');
  const circle = {};
  circle.extends = circle;
  expect(() => resolveRules(circle)).toThrow('nested deeper');
});

it('a command that names what only another profile has is refused, and one that no rules have throws', () => {
  const hero = {
    effects: { valour: {} },
    actions: { smite: {} },
    stats: { faith: 1 },
    needs: { mana: {} },
    flags: ['holy'],
  };
  const ada = createWorld({ rules, profiles: { hero } }).spawn('ada');
  const disabled = { ok: false, vetoes: [{ source: 'rules', reason: 'disabled' }] };
  for (const command of [
    { type: 'apply', effect: 'valour' },
    { type: 'act', action: 'smite' },
    { type: 'setStat', stat: 'faith', value: 2 },
    { type: 'set', gauge: 'mana', value: 2 },
    { type: 'flag', name: 'holy', on: true },
  ])
    expect([ada.can(command), ada.send(command)]).toEqual([disabled, disabled]);
  expect(ada.request({ type: 'act', action: 'smite' })).toEqual(disabled);
  expect(() => ada.send({ type: 'apply', effect: 'valor' })).toThrow('unknown effect');
  expect(() => ada.send({ type: 'apply', effect: 'valour', strength: -1 })).toThrow('strength');
});
