import { describe, expect, it } from 'vitest';
import { createActor } from 'xstate';
import type { RulesInput } from '../../src/index.js';
import { createCharacterMachine, createWorld, resolveRules, viewOf } from '../../src/index.js';
import { alone, mortal, Player, play } from '../support/play.js';

const say = (name) => ({ type: 'signal', name });
const activities = {
  bandage: { duration: '2s', intent: true, do: [{ type: 'heal', amount: 20 }] },
  ritual: {
    duration: '2s',
    intent: true,
    mayCancel: false,
    interruptedBy: [],
    requires: 'hunger > 99.95',
    blocks: ['begin'],
  },
  choke: {
    duration: '2s',
    do: [say('actor')],
    target: { interruptedBy: ['hit'], do: [say('target'), { type: 'damage', amount: 500 }] },
  },
  carry: { interruptedBy: ['vehicle'], speed: 0.5, target: { mayCancel: true, fastest: 'idle', requires: 'not dirt' } },
  wriggle: { duration: 0, whileRestrained: true, do: [{ type: 'untie' }] },
};
const rules = { ...mortal, activities, effects: { hex: { blocks: ['begin.carry'] } } };
const begin = (activity, target, more) => ({ type: 'begin', activity, target, ...more });
const why = (player) => player.cues('interrupted').map(({ reason, side }) => `${side} ${reason}`);

function three(options) {
  const { world, ada, bob } = play(rules, options);
  return { world, ada, bob, cy: new Player(world, 'cy') };
}

describe('starting', () => {
  it('a player may begin only an intent, and never with a duration', () => {
    const { character } = alone(rules);
    const asked = [
      begin('wriggle'),
      begin('bandage', undefined, { duration: 1 }),
      begin('bandage', 'bob'),
      begin('bandage'),
    ];
    expect(asked.map((intent) => character.request(intent).vetoes?.[0].reason)).toEqual([
      'forbidden',
      'forbidden',
      'invalid',
      undefined,
    ]);
    expect(() => character.send(begin('carry'))).toThrow(/"carry" needs a target/);
  });

  it('lists what objects on both sides', () => {
    const { ada, bob } = play(rules);
    bob.flag('dirt');
    expect(ada.become('tied').flag('vehicle').character.can(begin('carry', 'bob')).vetoes).toEqual([
      { source: 'bonds', reason: 'tied' },
      { source: 'activities', reason: 'vehicle' },
      { source: 'target', reason: 'unmet', requires: 'not dirt' },
    ]);
    expect(ada.do(begin('wriggle')).states).toMatchObject({ bonds: 'free', activity: 'idle' });
  });

  it('is busy with another activity, a taken target, or as a target itself', () => {
    const { ada, bob, cy } = three();
    ada.do(begin('carry', 'bob'), begin('carry', 'bob'));
    expect([
      ada.refusals(begin('bandage')),
      cy.refusals(begin('carry', 'bob')),
      bob.refusals(begin('carry', 'ada')),
    ]).toEqual(Array(3).fill(['busy']));
    cy.do(begin('choke', 'bob'));
    expect([bob.do(begin('bandage')).view.targetOf.length, ada.cues('begun').length]).toEqual([2, 1]);
  });

  it.each([
    [{ activities: { tie: {} } }, /activities.tie: is a reserved name/],
    [{ activities: { a: { interruptedBy: ['hti'] } } }, /interruptedBy.0: unknown tag/],
    [{ activities: { a: {} }, regions: { activity: { initial: 'x', states: { x: {} } } } }, /region of the activities/],
  ])('bad rules are refused: %j', (bad, message) => expect(() => resolveRules(bad)).toThrow(message));

  it("leaves a designer's region named activity alone where there are none", () => {
    const regions = { activity: { initial: 'x', states: { x: { duration: '1s', next: 'y' }, y: {} } } };
    expect(alone({ regions }).relog().view).toMatchObject({
      states: { activity: 'x' },
      timers: { activity: 1000 },
      activity: null,
    });
  });
});

describe('while it runs', () => {
  it('both sides have tags, traits, bars and public facts', () => {
    const { ada, bob } = play(rules);
    bob.move('walk');
    ada
      .do(begin('carry', 'bob', { duration: '4s' }))
      .move('walk')
      .wait(1000);
    expect([
      ada.character.speed(),
      bob.states.gait,
      ada.character.is('activity.carry'),
      bob.character.is('target.carry'),
    ]).toEqual([75, 'idle', true, true]);
    expect([ada, bob].map(({ view }) => view.bars.at(-1))).toMatchObject([
      { id: 'activity', fraction: 0.75 },
      { id: 'target:carry', fraction: 0.75 },
    ]);
    expect([ada.character.publicView().activity, bob.character.publicView().targetOf]).toEqual([
      { name: 'carry', target: 'bob' },
      [{ activity: 'carry', by: 'ada' }],
    ]);
  });

  it.each([
    ['actor knockedOut', ({ ada }) => ada.become('knockedOut')],
    ['actor arrested', ({ ada }) => ada.become('arrested')],
    ['actor vehicle', ({ ada }) => ada.flag('vehicle')],
    ['actor hex', ({ ada }) => ada.do({ type: 'apply', effect: 'hex' })],
    ['target unmet', ({ bob }) => bob.flag('dirt')],
    ['actor cancelled', ({ ada }) => ada.character.request({ type: 'cancel' })],
    ['target cancelled', ({ bob }) => bob.character.request({ type: 'cancel' })],
    ['actor gone', ({ ada }) => ada.do({ type: 'respawn' })],
    ['target gone', ({ bob }) => bob.do({ type: 'respawn' })],
    ['actor gone', ({ ada }) => ada.relog()],
    ['target gone', ({ bob }) => bob.relog()],
  ])('it ends on both sides before any listener hears: %s', (reason, happen) => {
    const all = play(rules);
    const { world, ada, bob } = all;
    ada.do(begin('carry', 'bob'));
    const seen = new Set();
    world.cues$.subscribe(() => seen.add(`${ada.view.activity} ${bob.view.targetOf.length}`));
    happen(all);
    expect([why(ada), why(bob), [...seen]]).toEqual([[reason], [reason], ['null 0']]);
  });

  it('a hit ends it only on a side that minds', () => {
    const { ada, bob, cy } = three();
    ada.do(begin('carry', 'bob')).hit(1);
    cy.do(begin('choke', 'bob'));
    bob.hit(1);
    expect([why(ada), why(cy)]).toEqual([[], ['target hit']]);
  });

  it('only the server cancels what may not be, and what it requires is due from the line', () => {
    const ada = alone(rules).do(begin('ritual'));
    expect(ada.character.request({ type: 'cancel' }).vetoes).toEqual([{ source: 'activity', reason: 'ritual' }]);
    ada.do({ type: 'cancel' }, begin('ritual')).wait(5000);
    expect(ada.cues('interrupted')).toMatchObject([{ reason: 'cancelled' }, { reason: 'unmet', age: 1000 }]);
  });

  it('outlasts a retune that keeps it, and ends on both sides at one that does not', () => {
    const { world, ada, bob } = play(rules, { profiles: { plain: 'default' } });
    ada.do(begin('carry', 'bob')).world.retune({ ...rules, idle: null });
    expect(bob.character.is('target.carry')).toBe(true);
    const loaded = [ada, bob].map(({ id, character }) => createWorld({ rules }).spawn(id, { save: character.save() }));
    expect(JSON.stringify(loaded.map((it) => [it.view(), it.save()]))).not.toMatch(/carry/);
    bob.do({ type: 'setProfile', name: 'plain' });
    expect([why(ada), ada.refusals(begin('carry', 'bob'))]).toEqual([['target gone'], ['disabled']]);
    ada.do(begin('bandage'));
    world.retune('default');
    world.retune(rules);
    expect([ada.states.activity, ada.timers]).toEqual(['idle', {}]);
  });
});

describe('completing', () => {
  it("runs the actor's do and then the target's, whose damage is the actor's", () => {
    const { world, ada, bob } = play({ ...rules, life: {} });
    const signals = [];
    world.cues$.subscribe((cue) => cue.type === 'signal' && signals.push(`${cue.id} ${cue.name}`));
    ada.do(begin('choke', 'bob')).wait(5000);
    expect([signals, bob.cues('died')[0].by, ada.character.metrics().damageDealt]).toEqual([
      ['ada actor', 'bob target'],
      'ada',
      500,
    ]);
  });

  it('asks the gate again', () => {
    const { ada, bob } = play(rules);
    const { asked } = ada.do(begin('choke', 'bob')).veto('begin', 'tooFar');
    ada.wait(2000);
    expect([asked, why(bob), bob.value('health')]).toEqual([['complete'], ['actor tooFar'], 100]);
  });

  it("goes in the order of the actors' ids, and an interruption in that tick wins", () => {
    const { ada, bob, cy } = three();
    cy.do(begin('bandage'));
    bob.do(begin('choke', 'cy'));
    ada.do(begin('choke', 'bob')).wait(2000);
    expect([why(bob), cy.cues('completed').map(({ activity }) => activity)]).toEqual([['actor hit'], ['bandage']]);
  });

  it('cuts off activities that begin themselves in no time, with both sides in step', () => {
    const { world, ada, bob } = play({ activities: { spin: { duration: 0, do: [begin('spin', 'bob')], target: {} } } });
    const errors = [];
    world.errors$.subscribe(({ message }) => errors.push(message));
    ada.do(begin('spin', 'bob'));
    expect([errors[0], ada.view.activity !== null]).toEqual([
      expect.stringMatching(/keep beginning activities/),
      bob.view.targetOf.length === 1,
    ]);
  });

  it('happens in a machine with no world, where there is no target', () => {
    const actor = createActor(createCharacterMachine(rules)).start();
    expect(actor.getSnapshot().can(begin('carry', 'bob'))).toBe(false);
    for (const event of [{ type: 'damage', amount: 50 }, begin('bandage'), { type: 'tick', ms: 3000 }])
      actor.send(event);
    expect(viewOf(actor.getSnapshot())).toMatchObject({ gauges: { health: { value: 70 } }, activity: null });
  });
});

describe('settings for roleplay servers', () => {
  it('sentence changes the time left and its bar, and leaves an endless one endless', () => {
    const ada = alone()
      .become('arrested')
      .wait(60_000)
      .do({ type: 'sentence', add: '-2m' }, { type: 'sentence', add: 60_000 });
    expect([ada.view.bars.at(-1).fraction, ada.cues('sentenceChanged').map(({ add }) => add)]).toEqual([
      0.75,
      [-120_000, 60_000],
    ]);
    expect(ada.do({ type: 'sentence', add: '-3m' }).states.custody).toBe('free');
    expect(ada.do({ type: 'arrest', duration: null }, { type: 'sentence', add: '-1h' }).states.custody).toBe(
      'arrested',
    );
    expect(() => ada.do({ type: 'sentence', add: '-soon' })).toThrow(/add: expected a duration/);
  });

  it('custody.allows lifts only what it names, and only the arrest', () => {
    const { ada, bob } = play({ ...rules, custody: { allows: ['sleep', 'tie', 'begin'] } });
    ada.do({ type: 'sleep' }, begin('bandage')).become('arrested');
    expect([ada.states.consciousness, ada.states.activity, ada.refusals({ type: 'act', action: 'attack' })]).toEqual([
      'dozing',
      'bandage',
      ['arrested'],
    ]);
    bob.do({ type: 'tie', by: 'ada', duration: '1s' }).become('arrested').wait(1000).relog();
    expect([bob.states.bonds, bob.refusals(begin('bandage'))]).toEqual(['tied', ['tied']]);
  });

  it('bonds that survive death stop a struggle', () => {
    const ada = alone({ bonds: { survivesDeath: true } })
      .become('struggling')
      .become('dead')
      .wait(60_000)
      .relog();
    expect([ada.states.bonds, ada.refusals({ type: 'struggle' })]).toEqual(['tied', ['dead']]);
  });

  it('the dying crawl unless knocked out, and only a heavy hit finishes them', () => {
    const ada = alone({ life: { dying: '1m', crawl: true, finishAt: 10 } })
      .move('sprint')
      .become('dying');
    ada.hit(9);
    expect([ada.states.gait, ada.become('knockedOut').states.gait, ada.states.life]).toEqual([
      'sneak',
      'idle',
      'dying',
    ]);
    ada.hit(10);
    expect(ada.states.life).toBe('dead');
  });

  it('bleeding out runs on while away, to its last tick', () => {
    const { world, character } = alone({ ...mortal, away: { timers: ['dying'] } }).become('dying');
    const back = (id, awayMs) => world.spawn(id, { save: character.save(), awayMs }).view().timers.dying;
    expect([back('a', 10_000), back('b', 3_600_000)]).toEqual([20_000, 100]);
  });

  it('setProfile moves a live character to other rules, and is saved', () => {
    const { ada } = play('default', {
      profiles: { inmate: { needs: { thirst: null }, speed: { walk: { base: 10 } } } },
    });
    ada.set('thirst', 40).move('walk').do({ type: 'setProfile', name: 'inmate' });
    expect([ada.character.speed(), ada.relog().character.profile]).toEqual([60, 'inmate']);
    expect(ada.do({ type: 'setProfile', name: null }).value('thirst')).toBe(40);
    expect(() => ada.do({ type: 'setProfile', name: 'inmte' })).toThrow(/name: unknown profile "inmte"/);
  });
});

it('makes a target that began on itself before another did its own `other`', () => {
  const on = { acted: [{ type: 'signal', name: 'thanks', to: 'other' }] };
  const activities = { tend: { target: { shared: true, on } } };
  const world = createWorld({ rules: { extends: 'blank', actions: { nod: {} }, activities } as RulesInput });
  const [ada, bob, cy] = [world.spawn('ada'), world.spawn('bob'), world.spawn('cy')];
  const thanked: string[] = [];
  world.cues$.subscribe((cue) => cue.type === 'signal' && thanked.push(cue.id));
  for (const actor of [ada, bob, cy]) actor.send({ type: 'begin', activity: 'tend', target: 'bob' });
  bob.send({ type: 'act', action: 'nod' });
  ada.send({ type: 'cancel' });
  bob.send({ type: 'act', action: 'nod' });
  expect(thanked).toEqual(['ada', 'bob']);
});

it('someone who was carried when saved is heard to walk on after the relog, and not to be let go again', () => {
  const world = createWorld({ rules: { activities: { carry: { target: { fastest: 'idle' } } } } });
  const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
  bob.send({ type: 'move', gait: 'walk' });
  ada.send({ type: 'begin', activity: 'carry', target: 'bob' });
  const save = bob.save();
  world.despawn('bob');
  const cues = [];
  world.cues$.subscribe((cue) => cues.push(cue));
  world.spawn('bob', { save });
  expect(cues).toMatchObject([{ type: 'changed', region: 'gait', from: 'idle', to: 'walk' }]);
});

it('a save that leaves out who held the character still, as those of 0.2.0 do, keeps its wish to move', () => {
  const world = createWorld({ rules: { activities: { carry: { target: { fastest: 'idle' } } } } });
  const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
  bob.send({ type: 'move', gait: 'walk' });
  ada.send({ type: 'begin', activity: 'carry', target: 'bob' });
  const save = { ...bob.save(), timers: [], activities: undefined };
  expect(world.spawn('twin', { save }).view().states.gait).toBe('walk');
});
