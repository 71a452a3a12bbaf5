import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Roster } from '../../inspector/roster.js';
import { answersOf } from '../../inspector/why-not.js';
import { resolveSettings } from '../../machines/rules/resolve.js';
import { namesOf } from '../../machines/schema/rule-names.js';
import { createWorld, presetNames } from '../../src/index.js';
import { awkwardRules, commandsFor } from '../support/random-play.js';

it('an unknown tag throws in a strict world, with the nearest name, and is false in any other', () => {
  const ada = createWorld({ rules: 'roleplay', strict: true }).spawn('ada');
  expect(() => ada.is('arested')).toThrow('unknown tag "arested"; did you mean "arrested"?');
  expect(() => ada.is(undefined)).toThrow(expect.objectContaining({ code: 'invalidArgument' }));
  expect([ada.is('arrested'), ada.is('alive')]).toEqual([false, true]);
  for (const strict of [false, undefined]) expect(createWorld({ strict }).spawn('ada').is('arested')).toBe(false);
  expect(() => createWorld({ strict: 'yes' })).toThrow('strict');
});

it('what the rules remove is unknown, unless a profile has it', () => {
  const ada = createWorld({ rules: 'roleplay', profiles: { ghost: 'horror' }, strict: true }).spawn('ada');
  expect(() => ada.is('thirst.empty')).toThrow('unknown tag');
  expect(ada.is('hidden')).toBe(false);
});

it('a retune adds its tags and takes none away, and one that fails adds none', () => {
  const world = createWorld({ rules: 'roleplay', profiles: { npc: 'blank' }, strict: true });
  const ada = world.spawn('ada', { profile: 'npc' });
  world.retune({ extends: 'blank', flags: ['onDuty'] });
  expect([ada.is('onDuty'), ada.is('starving')]).toEqual([false, false]);
  expect(() => world.retune({ flags: ['wanted'] }, { profiles: {} })).toThrow('npc');
  expect(() => ada.is('wanted')).toThrow('unknown tag');
});

it('both sides of an activity have tags, but one that is done alone has no target', () => {
  const activities = { lockpick: {}, escort: { target: { tags: ['led'] } } };
  const world = createWorld({ rules: { activities }, strict: true });
  const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
  ada.send({ type: 'begin', activity: 'escort', target: 'bob' });
  const tags = ['activity.escort', 'activity.idle', 'target.escort', 'led'];
  expect(tags.map((tag) => ada.is(tag))).toEqual([true, false, false, false]);
  expect(tags.map((tag) => bob.is(tag))).toEqual([false, true, true, true]);
  expect(() => bob.is('target.lockpick')).toThrow('unknown tag');
});

it('a gate that asks for an unknown tag vetoes, and is reported', () => {
  const world = createWorld({ strict: true, plugins: [{ name: 'p', gates: { sleep: (it) => !it.is('tide') } }] });
  const errors = [];
  world.errors$.subscribe(({ message }) => errors.push(message));
  expect(world.spawn('ada').send({ type: 'sleep' }).vetoes).toEqual([{ source: 'p', reason: 'error' }]);
  expect(errors).toEqual([expect.stringContaining('did you mean "tied"')]);
});

it('the inspector asks a strict world for no tag that it lacks', () => {
  const world = createWorld({ rules: 'blank', strict: true });
  const ada = world.spawn('ada');
  const page = (state) => new Roster(world).page({ search: '', state, from: 0 });
  expect([page('hunger.empty').lapsed, page('dead').matching]).toEqual(['hunger.empty', 0]);
  expect(answersOf(ada, world.spots).length).toBeGreaterThan(0);
});

it.each([...presetNames, awkwardRules])('the names are those that views show (%#)', (rules) => {
  const names = namesOf(resolveSettings(rules));
  const world = createWorld({ rules, strict: true });
  const ada = world.spawn('ada');
  const { gauges, states, stats } = ada.view();
  expect([gauges, states, stats].map((it) => Object.keys(it).sort())).toEqual([names.gauge, names.region, names.stat]);
  const seen = new Set();
  for (const command of fc.sample(commandsFor(rules), { seed: 1, numRuns: 400 })) {
    ada.send(command);
    world.advance(500);
    for (const tag of ada.view().tags) seen.add(tag);
  }
  expect(seen.size).toBeGreaterThan(12);
  expect(names.tag).toEqual(expect.arrayContaining([...seen]));
});
