import { VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { runtimeOf } from '../../actors/character-handle.js';
import { createWorld } from '../../src/index.js';
import { alone, mortal, play } from '../support/play.js';

describe('no timing gains anything', () => {
  const heat = {
    start: 50,
    rates: [{ when: ['sprinting'], perSecond: 10 }, { perSecond: -1 }],
    bands: { cold: { atMost: 5 }, hot: { atLeast: 95 } },
  };

  it.each([
    ['nothing else', () => {}],
    ['a relog', (ada) => ada.relog()],
    ['a retune', (ada) => ada.world.retune(ada.world.rules)],
  ])('a weaker drain the other way does not replace a stronger one, with %s in mid-tick', (_, between) => {
    const ada = alone({ needs: { heat } });
    for (let tick = 0; tick < 30; tick++) {
      ada.move('sprint').wait(30).move('idle').wait(30);
      between(ada);
      ada.move('sneak').wait(40);
    }
    expect(ada.value('heat')).toBe(80);
  });

  it('a retune to a shorter tick does not erase what is owed', () => {
    const ada = alone({ tick: 200, gaits: { sprint: { drain: 10 } } });
    ada.wait(50).move('sprint').wait(70).world.retune({ tick: 100 });
    expect(ada.move('idle').wait(80).value('stamina')).toBeLessThan(100);
  });

  it('a retune to a shorter tick leaves the same age after frames that do not add up exactly', () => {
    const [ada, bob] = [alone({ tick: 200 }).wait(100), alone({ tick: 200 }).wait(100 - 1e-9)];
    for (const it of [ada, bob]) it.world.retune({ tick: 100 });
    expect([ada.wait(50).view.age, bob.wait(50).view.age]).toEqual([0, 0]);
  });

  it('a dose that is weakened within a tick counts at its old strength', () => {
    const ada = alone({ effects: { burden: { perSecond: { stamina: -10 } } } });
    ada.do({ type: 'apply', effect: 'burden', strength: 2 }).wait(50);
    expect(ada.do({ type: 'apply', effect: 'burden', strength: 0.1 }).wait(50).value('stamina')).toBe(98);
  });

  it.each([
    ['dead', 'captorDown'],
    ['arrested', 'captorRestrained'],
    ['moving', 'captorMoving'],
    [undefined, 'captorGone'],
  ])('a captor who is %s ties nobody in no time', (condition, reason) => {
    const { world, ada, bob } = play();
    if (condition) bob.become(condition);
    else world.despawn('bob');
    ada.do({ type: 'tie', by: 'bob', duration: 0 });
    expect([ada.states.bonds, ada.cues('interrupted').map((cue) => cue.reason)]).toEqual(['free', [reason]]);
  });

  it('whatever blocks `move` stands a character still, and the wish may always be given up', () => {
    const ada = alone({ effects: { rooted: { duration: '1s', blocks: ['move'] } } }).move('sprint');
    ada.do({ type: 'apply', effect: 'rooted' });
    expect([ada.states.gait, ada.view.wish, ada.refusals({ type: 'move', gait: 'walk' })]).toEqual([
      'idle',
      'sprint',
      ['rooted'],
    ]);
    expect(ada.wait(1000).states.gait).toBe('sprint');
    ada.do({ type: 'apply', effect: 'rooted' }).veto('move', 'frozen');
    expect(ada.move('idle').wait(1000).states.gait).toBe('idle');
  });

  it('a band that blocks `move` only on the move keeps a character still', () => {
    const bands = { spent: { atMost: 50, blocks: ['move'] } };
    const ada = alone({ needs: { legs: { rates: [{ perSecond: -10 }], pausedWhen: ['gait.idle'], bands } } });
    expect([ada.move('walk').wait(9000).states.gait, ada.value('legs')]).toEqual(['idle', 50]);
    expect(ada.set('legs', 100).states.gait).toBe('walk');
  });

  it('a respawn forgets movement within the tick, whether or not a save came first', () => {
    const ada = alone().move('walk').wait(50).relog().do({ type: 'respawn' }).move('idle');
    expect(ada.do({ type: 'tie' }).wait(5000).states.bonds).toBe('tied');
  });

  it('under run(), `can` reads the clock as `send` does', () => {
    const world = createWorld();
    const scheduler = new VirtualTimeScheduler();
    const ada = world.spawn('ada');
    world.run(scheduler);
    ada.send({ type: 'act', action: 'attack' });
    scheduler.frame = 500;
    expect(ada.can({ type: 'act', action: 'attack' })).toEqual({ ok: true });
  });
});

describe("a built-in's meaning wins over a designer's name", () => {
  it.each([
    ['dead', {}],
    ['dying', {}],
    ['feign', { tags: ['dead', 'permadead', 'dying'] }],
  ])('an effect %s %j neither kills nor makes a corpse', (effect, traits) => {
    const ada = alone({ ...mortal, effects: { [effect]: traits } }).become('tied');
    const before = ada.do({ type: 'apply', effect }).view;
    expect(ada.relog().view).toEqual(before);
    expect([ada.states.bonds, ada.hit(10), ada.do({ type: 'respawn' }).states.life]).toEqual(['tied', 10, 'alive']);
  });

  it('an effect tagged `alive` does not refuse a rescue', () => {
    const ada = alone({ ...mortal, effects: { spark: { tags: ['alive'] } } }).become('dying');
    expect(ada.do({ type: 'apply', effect: 'spark' }, { type: 'revive' }).states.life).toBe('alive');
  });

  it("a region's timer and an action's cooldown are shown beside the built-in ones of their name", () => {
    const regions = { arrest: { initial: 'a', states: { a: { duration: '2s', next: 'b' }, b: {} } } };
    const ada = alone({ regions, actions: { climb: { cooldown: '3s' } }, posture: { climbing: { cooldown: '1s' } } });
    ada.do({ type: 'act', action: 'climb' }).pose('climbing', 'standing').become('arrested');
    expect(ada.timers).toEqual({ arrest: 300_000, 'region:arrest': 2000 });
    expect(ada.view.cooldowns).toEqual({ climb: 1000, 'action:climb': 3000 });
    expect(alone({ regions, custody: null }).timers).toEqual({ arrest: 2000 });
  });
});

it('a character that leaves tiles behind stands still until it is told to move', () => {
  const ada = alone('tiles').do({ type: 'step', run: true }).wait(1000);
  ada.world.retune({ tick: 20 });
  expect([ada.view.wish, ada.states.gait]).toEqual(['idle', 'idle']);
  ada.move('sprint').world.retune({ tick: 20 });
  expect(ada.states.gait).toBe('sprint');
});

describe('what a retune sets aside', () => {
  const mood = (states) => ({ regions: { mood: { initial: 'calm', states: { calm: {}, ...states } } } });
  const angry = mood({ angry: { duration: '10s' }, sad: {} });
  const without = (ada, rules, meanwhile) => {
    const { rules: usual } = ada.world;
    ada.world.retune(rules);
    meanwhile();
    ada.relog().world.retune(usual);
    return ada;
  };

  it.each([
    ['death', [{ type: 'kill' }, { type: 'revive' }], 10],
    ['respawn', [{ type: 'respawn' }], 100],
  ])('ends at a %s as it would have', (_, commands, thirst) => {
    const ada = alone(angry).set('thirst', 10).become('tied').become('knockedOut');
    ada.do({ type: 'enter', region: 'mood', state: 'angry' }, { type: 'panic', duration: '1m' });
    without(ada, { bonds: null, consciousness: null, stress: null, needs: { thirst: null } }, () =>
      ada.do(...commands),
    );
    expect(ada.states).toMatchObject({ bonds: 'free', consciousness: 'awake', mood: 'calm', stress: 'calm' });
    expect([ada.timers, ada.view.strugglesLeft, ada.value('thirst')]).toEqual([{}, null, thirst]);
  });

  it("keeps a region's state and timer through rules with a need of its name", () => {
    const ada = alone(angry).do({ type: 'enter', region: 'mood', state: 'angry' });
    without(ada, { needs: { mood: { bands: { low: { atMost: 10 } } } } }, () => {
      expect([ada.wait(1000).states.mood, ada.timers]).toEqual(['ok', {}]);
    });
    expect([ada.states.mood, ada.timers]).toEqual(['angry', { mood: 9000 }]);
  });

  it('keeps a sentence through both', () => {
    const ada = alone().become('arrested');
    without(ada, { custody: null }, () => ada.do({ type: 'kill' }, { type: 'respawn' }).wait(1000));
    expect(ada.timers).toEqual({ arrest: 299_000 });
  });

  it.each([
    ['struggling', { bonds: null }, 'arrested'],
    ['arrested', { custody: null }, 'tied'],
  ])('never leaves a character tied and arrested at once: %s first', (first, rules, second) => {
    const ada = alone().become(first);
    without(ada, rules, () => ada.become(second));
    expect([ada.states.bonds, ada.timers]).toEqual(['free', { arrest: 300_000 }]);
  });

  it('does not bring back bonds that an arrest has replaced, once that is over too', () => {
    const ada = alone().become('struggling');
    without(ada, { bonds: null }, () => ada.do({ type: 'arrest' }, { type: 'release' }));
    expect([ada.states.bonds, ada.timers]).toEqual(['free', {}]);
  });

  it('unties nobody for a sentence that has run out meanwhile', () => {
    const ada = alone().do({ type: 'arrest', duration: '1s' });
    without(ada, { custody: null }, () => ada.wait(2000).become('tied'));
    expect(ada.states).toMatchObject({ bonds: 'tied', custody: 'free' });
  });

  it('does not start the fade of a panic that is long over', () => {
    const ada = alone().do({ type: 'panic', duration: '1s' });
    without(ada, { stress: null }, () => ada.wait(60_000));
    expect(ada.states.stress).toBe('calm');
  });

  it('shows no captor for a region of your own that is named like bonds', () => {
    const ada = alone().do({ type: 'tie', by: 'bob' });
    ada.world.retune({ regions: { bonds: { initial: 'beingTied', states: { beingTied: {} } } } });
    expect(ada.view.captor).toBe(null);
  });

  it('shows no stressor while stress is off', () => {
    const ada = alone().do({ type: 'stressor', source: 'ghost', perSecond: 1 });
    without(ada, { stress: null }, () => expect(ada.view.stressors).toEqual([]));
    expect(ada.view.stressors).toEqual([{ source: 'ghost', perSecond: 1 }]);
  });

  it("stops the timer of a dead character's region if its state no longer has a duration", () => {
    const ada = alone(mood({ calm: { duration: '5s', next: 'sad' }, sad: {} })).become('dead');
    ada.world.retune(mood({ sad: {} }));
    expect(ada.timers).toEqual({});
  });

  it("brings back a region's state and its timer, unless the region has moved on", () => {
    const enraged = () => alone(angry).do({ type: 'enter', region: 'mood', state: 'angry' });
    const [ada, bob] = [enraged(), enraged()];
    without(ada, mood({ sad: {} }), () => expect(ada.wait(4000).states.mood).toBe('calm'));
    expect([ada.states.mood, ada.timers]).toEqual(['angry', { mood: 6000 }]);
    without(bob, mood({ sad: {} }), () => bob.do({ type: 'enter', region: 'mood', state: 'sad' }));
    expect([bob.states.mood, bob.timers]).toEqual(['sad', {}]);
  });

  it('leaves nothing of a peek that the rules no longer have', () => {
    const ada = alone().hideIn('cover').do({ type: 'peek', direction: 'left' });
    ada.world.retune({ hiding: { spots: { cover: { peeking: false } } } });
    expect([ada.states.hiding, ada.view.peek, ada.timers]).toEqual(['exposed', null, {}]);
  });
});

it("a relog does not restart the timer of a dead character's region", () => {
  const ada = alone({ regions: { wake: { initial: 'a', states: { a: { duration: '2s', next: 'b' }, b: {} } } } });
  ada.become('dead').wait(5000).relog();
  expect([ada.timers, ada.do({ type: 'revive' }).states.wake]).toEqual([{}, 'b']);
});

it('doses of any strength share one situation, so what is kept for them stays flat', () => {
  const ada = alone().move('walk');
  const situations = new Set();
  for (let step = 1; step <= 200; step++) {
    ada.do({ type: 'apply', effect: 'slow', strength: step / 200, source: `s${step % 2}` });
    situations.add(runtimeOf(ada.character).state.situation);
  }
  expect(situations.size).toBe(1);
  expect(ada.character.speed()).toBeCloseTo(150 * 0.5 * (1 - 0.5 * 0.995), 9);
});
