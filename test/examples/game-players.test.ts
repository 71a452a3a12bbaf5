import { createMirror } from 'vitalchart/client';
import { predictor } from 'vitalchart/predict';
import { createFeeds } from 'vitalchart/server';
import { describe, expect, it } from 'vitest';
import { actionsFor } from '../../examples/game/page/controls.js';
import { settingsOf } from '../../examples/game/page/link.js';
import { bannerWords, barWords, cueWords, refusalWords } from '../../examples/game/page/words.js';
import { GUARD } from '../../examples/game/server/game.js';
import { Footsteps } from '../../examples/game/shared/footsteps.js';
import { distance, withinReach } from '../../examples/game/shared/map.js';
import { idOf } from '../../examples/game/shared/messages.js';
import { FRAME_MS, laggyLink } from '../support/laggy-link.mjs';
import { join, PLAYER, play, reasons } from './game-rig.js';

function pair() {
  const ada = play();
  return [ada, join(ada, '@Bob')];
}

/** What the page of this player has been sent. */
async function mirrorOf({ player, world }) {
  const link = laggyLink({ createFeeds, createMirror }, player, world, { roundTripMs: 0 });
  await link.pass(200);
  return link.mirror;
}

const { meta } = await mirrorOf(play());
const labels = ({ player }) => player.view().bars.map((bar) => barWords(bar, player.view(), meta));
const banner = ({ game, player }) => bannerWords(player.view(), meta, game.scene(player.id).arrestInMs);

/** The lines of its log, from now on. */
function logOf({ player }) {
  const said = [];
  player.cues$.subscribe((cue) => said.push(...[cueWords(cue, player.view())].filter(Boolean)));
  return said;
}

describe('in a fight', () => {
  it('the fourth strike knocks out for 5 s, and the fifth leaves a player dying', () => {
    const [ada, bob] = pair();
    const course = Array.from({ length: 4 }, () => {
      ada.wait(800);
      ada.strike(bob);
      return [bob.gauge('health'), bob.player.is('knockedOut')];
    });
    expect(course).toEqual([80, 60, 40, 20].map((health) => [health, health === 20]));
    expect([reasons(ada.strike(bob)), reasons(bob.strike(ada))]).toEqual([['cooldown'], ['knockedOut']]);
    expect([banner(bob)[0], labels(bob).at(-1)]).toEqual(['Knocked out: 5 s', 'knocked out']);
    ada.wait(5000);
    expect([banner(bob), bob.player.request({ type: 'wake' }).ok]).toEqual([
      ['Knocked out', 'You can get up now.'],
      true,
    ]);
    ada.strike(bob);
    ada.wait(800);
    expect([bob.player.is('dying'), reasons(ada.strike(bob))]).toEqual([true, ['unmet']]);
  });

  it('a shield stops two strikes and their knock-out, and cannot be raised again at once', () => {
    const [ada, bob] = pair();
    bob.player.send({ type: 'set', gauge: 'health', value: 40 });
    const [dealt, taken] = [logOf(ada), logOf(bob)];
    bob.block();
    for (let count = 0; count < 2; count++, ada.wait(800)) ada.strike(bob);
    expect([bob.gauge('health'), bob.player.is('knockedOut'), reasons(bob.block())]).toEqual([40, false, ['cooldown']]);
    expect(dealt).toEqual(Array(2).fill('Your blow is blocked.'));
    expect(taken).toEqual(['You raise your shield.', ...Array(2).fill('Your shield stops 20 damage.')]);
    ada.strike(bob);
    expect(bob.gauge('health')).toBe(20);
  });

  it('a shield does not stop starving', () => {
    const [, bob] = pair();
    bob.block();
    bob.player.send({ type: 'set', gauge: 'hunger', value: 0 });
    bob.wait(1000);
    expect(bob.gauge('health')).toBe(95);
  });

  it('a strike reaches neither a distant player nor the guard', () => {
    const [ada, bob] = pair();
    bob.pace(1, 0, 'walk', 500);
    for (const player of [bob.player, ada.world.get(GUARD)])
      expect(reasons(ada.strike({ player }))).toEqual(['tooFar']);
  });

  it("a page has the other's health and shield and no other gauge, and prompts with the rules' labels", async () => {
    const [ada, bob] = pair();
    ada.strike(bob);
    bob.block();
    const mirror = await mirrorOf(ada);
    const { gauges, effects } = mirror.others.get('@Bob');
    expect([Object.keys(gauges), gauges.health.value]).toEqual([['health'], 80]);
    expect(effects).toMatchObject([{ effect: 'gameShield', length: 4000 }]);
    expect(actionsFor(mirror.view(), ada.game.scene(PLAYER), mirror)).toMatchObject([
      { key: 'Q', label: 'Shield', wait: 0 },
      { key: 'Space', label: 'Strike Bob', wait: expect.closeTo(0.75, 0) },
      { key: 'T', label: 'Tie Bob' },
    ]);
  });
});

describe('the address', () => {
  it.each(['राम', 'தமிழ்ச்செல்வன்', 'สมศักดิ์', 'علی\u200cرضا', '李雷', 'Ada'])('may name %s', (name) => {
    expect([settingsOf(`?name=${name}`, null).name, idOf(name)]).toEqual([name, `@${name}`]);
  });

  it('names one player however an accent is typed, and none with markup, spaces or only marks', () => {
    expect(idOf('Zoe\u0308')).toBe(idOf('Zo\u00eb'));
    for (const bad of ['', '<b>', 'a b', '\u0308', `a${'\u0308'.repeat(9)}`, 'a'.repeat(13)])
      expect(idOf(bad)).toBeUndefined();
  });

  it('continues as the last player, unless it names another or asks for a new one', () => {
    const names = ['', '?name=Bob', '?name='].map((search) => settingsOf(search, 'Ada').name);
    expect(names).toEqual(['Ada', 'Bob', expect.stringMatching(/^[A-Z][a-z]+\d+$/)]);
  });

  it('gives any latency, and the default for a bad value', () => {
    expect(settingsOf('?lag=300&predict=off', 'Ada')).toEqual({ name: 'Ada', lag: '300', predict: 'off' });
    for (const bad of ['-5', 'slow', '1e9', ''])
      expect(settingsOf(`?lag=${bad}&predict=${bad}`, 'Ada')).toEqual({ name: 'Ada', lag: '0', predict: 'on' });
  });
});

describe('one player', () => {
  it('ties another, with a bar on both sides, and then escorts and unties it', () => {
    const [ada, bob] = pair();
    expect(ada.begin('Tie', bob).ok).toBe(true);
    ada.wait(1000);
    expect([labels(ada).at(-1), labels(bob).at(-1), banner(bob)[1]]).toEqual([
      'tying',
      'being tied',
      'Ada is tying you.',
    ]);
    ada.wait(1200);
    expect([bob.player.is('tied'), bob.pace(1, 0, 'sprint', 300)]).toEqual([true, 0]);
    expect(ada.begin('Escort', bob).ok).toBe(true);
    expect(ada.pace(1, 0, 'sprint', 500)).toBeCloseTo(75);
    expect(bob.at().x).toBeCloseTo(ada.at().x + 30);
    ada.player.request({ type: 'cancel' });
    ada.wait(200);
    ada.begin('Untie', bob);
    ada.wait(1100);
    expect(bob.player.is('bonds.free')).toBe(true);
  });

  it('cannot tie one who walks off, is far away or is the guard', () => {
    const [ada, bob] = pair();
    ada.begin('Tie', bob);
    bob.pace(1, 0, 'walk', 1000);
    ada.wait(2000);
    expect([bob.player.is('bonds.free'), reasons(ada.begin('Tie', bob))]).toEqual([true, ['tooFar']]);
    expect(reasons(ada.begin('Tie', { player: ada.world.get(GUARD) }))).toContain('tooFar');
  });

  it('carries a dying one, slowly, and revives it', () => {
    const [ada, bob] = pair();
    bob.player.send({ type: 'damage', amount: 200 });
    ada.begin('Carry', bob);
    expect(ada.pace(1, 0, 'sprint', 1000)).toBeCloseTo(105);
    expect(distance(ada.at(), bob.at())).toBeCloseTo(12);
    ada.player.request({ type: 'cancel' });
    ada.wait(200);
    ada.begin('Revive', bob);
    expect([labels(ada).at(-1), labels(bob).at(-1)]).toEqual(['reviving', 'being revived']);
    ada.wait(4100);
    expect(bob.player.is('life.alive')).toBe(true);
  });

  it('is not told where a hider is', () => {
    const [ada, bob] = pair();
    bob.go(16, 8, 'sprint');
    expect(ada.game.scene(PLAYER).others.map(({ id }) => id)).toEqual(['@Bob']);
    bob.player.request({ type: 'hide', spot: withinReach(bob.at()).id });
    bob.until(() => bob.player.is('hidden'));
    expect(ada.game.scene(PLAYER).others).toEqual([]);
  });

  it('is jailed alone, and the guard stays until the last has left', () => {
    const [ada, bob] = pair();
    bob.getCaught();
    bob.until(() => bob.player.is('arrested'));
    ada.world.despawn('@Bob');
    expect([ada.player.is('arrested'), ada.gauge('stress'), !!ada.world.get(GUARD)]).toEqual([false, 0, true]);
  });
});

describe('the page says', () => {
  it('how long a struggle has, and that hands are free only after an escape', () => {
    for (const struggles of [true, false]) {
      const ada = play();
      const said = [];
      ada.player.cues$.subscribe((cue) => said.push(cueWords(cue, ada.player.view())));
      ada.getCaught();
      ada.until(() => ada.player.is('tied'));
      if (struggles) ada.player.request({ type: 'struggle' });
      expect(banner(ada).join()).toMatch(struggles ? /^Struggling: 3 s,.* in [45]\.\d s/ : /^Tied up,.* in [45]\.\d s/);
      ada.wait(6000);
      expect(said.includes('Your hands are free.')).toBe(struggles);
      expect(said.join()).not.toMatch(/game[A-Z]/);
    }
  });

  it('who let go, and nothing of moving to one who is tied', () => {
    const [ada, bob] = pair();
    const [captor, captive] = [logOf(ada), logOf(bob)];
    ada.begin('Tie', bob);
    ada.wait(2200);
    ada.begin('Escort', bob);
    ada.player.request({ type: 'cancel' });
    expect([captor, captive.slice(-2)]).toEqual([['You let go.'], ['You are tied up.', 'Ada lets go.']]);
  });

  it('nothing of weapons or calm at an arrest', () => {
    const ada = play();
    const said = logOf(ada);
    ada.getCaught();
    ada.until(() => ada.player.is('arrested'));
    expect(said.at(-1)).toBe('You are under arrest.');
    expect(said.join()).not.toMatch(/weapons|calm/);
  });

  it.each([
    [{ type: 'tie', force: true }, 'being tied'],
    [{ type: 'arrest' }, 'sentence'],
    [{ type: 'stress', amount: 100 }, 'frozen'],
    [{ type: 'set', gauge: 'bloodSugar', value: 50 }, 'blood sugar'],
  ])('what the bar that follows %j is for', (command, label) => {
    const ada = play({ needs: { bloodSugar: { hud: 'whenChanged' } } });
    ada.player.send(command);
    expect(labels(ada)).toContain(label);
  });

  it('what killed you, and why you cannot, in words', () => {
    const ada = play();
    ada.player.send({ type: 'knockOut', duration: 100 });
    expect(refusalWords(ada.player.request({ type: 'sleep' }).vetoes)).toBe('You are knocked out.');
    ada.player.send({ type: 'rouse' });
    ada.go(5, 11);
    ada.until(() => ada.player.is('dead'));
    expect(banner(ada)).toEqual(['You are dead', 'You drowned.']);
  });
});

it.each([
  ['within a step of where it will be', predictor, (error) => error < 8],
  ['far from where it will be, with a plain mirror', undefined, (error) => error > 30],
])('at 300 ms the page draws a sprint and a collapse %s', async (_, given, isExpected) => {
  const { world, game, player, at } = play();
  player.send({ type: 'set', gauge: 'stamina', value: 4 });
  const link = laggyLink({ createFeeds, createMirror }, player, world, { roundTripMs: 300, predictor: given });
  const footsteps = new Footsteps();
  const TRIP = 150 / FRAME_MS;
  const [inputs, scenes, drawn, real] = [[], [], [], []];
  await link.pass(1000);
  await link.pass(4000, (view) => {
    const frame = real.length;
    game.advance(FRAME_MS);
    if (inputs[frame - TRIP]) game.receive(PLAYER, inputs[frame - TRIP]);
    scenes.push(game.scene(PLAYER));
    real.push(at());
    footsteps.record(link.now(), view);
    drawn.push(footsteps.poseAfter(scenes[Math.max(0, frame - TRIP)]));
    if (frame % 80 !== 0) return;
    const x = frame % 160 === 0 ? -1 : 1;
    footsteps.angle = Math.atan2(0, x);
    inputs[frame] = { type: 'steer', x, y: 0, stamp: link.now() };
    void link.mirror.request({ type: 'move', gait: 'sprint' });
  });
  expect(Math.max(...real.slice(TRIP).map((place, frame) => distance(place, drawn[frame])))).toSatisfy(isExpected);
});
