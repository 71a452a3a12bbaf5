import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createWorld, presetNames } from 'vitalchart';
import { describe, expect, it } from 'vitest';
import { createGame, GUARD } from '../../examples/game/server/game.js';
import { gameProfiles } from '../../examples/game/server/rules.js';
import { BED, CELL, centreOf, distance, isSolid, START, tileAt, withinReach } from '../../examples/game/shared/map.js';
import { join as addPlayer, PLAYER, play, reasons } from './game-rig.js';

describe('moving', () => {
  it('goes at the speed that the character gives, diagonally too', () => {
    expect(play().pace(1, 0, 'walk', 500)).toBeCloseTo(75);
    expect(play().pace(1, 1, 'walk', 200)).toBeCloseTo(30);
    expect(play().pace(1, 0, 'sprint', 500)).toBeCloseTo(137, 0);
    expect(play().pace(1, 0, 'idle', 500)).toBe(0);
    const crouching = play();
    crouching.player.request({ type: 'posture', to: 'crouching' });
    expect(crouching.pace(1, 0, 'sprint', 500)).toBeCloseTo(37.5);
  });

  it('stops at a wall, however long the frame', () => {
    const { game, steer, at } = play();
    steer(0, -1, 'sprint');
    game.advance(5000);
    expect(tileAt(at())).toBe('bed');
  });

  it('refuses junk, and any attempt to name a position or a speed', () => {
    const { game, player, wait, at } = play();
    player.request({ type: 'move', gait: 'walk' });
    const steers = [50, 0.5, '1', null, Number.NaN, [1], undefined].map((x) => ({ type: 'steer', x, y: 0 }));
    for (const junk of [null, undefined, 7, 'eat', [], {}, { type: 'teleport', x: 1, y: 1 }, ...steers]) {
      expect(reasons(game.receive(PLAYER, junk))).toEqual(['invalid']);
    }
    wait(1000);
    expect(at()).toMatchObject(START);
  });

  it('is reversed by terror', () => {
    const { player, pace, at } = play();
    player.send({ type: 'stress', amount: 90 });
    pace(1, 0, 'walk', 500);
    expect(at().x).toBeLessThan(START.x);
  });
});

describe('the ground', () => {
  it('the marsh halves speed and drains stamina, until you leave it', () => {
    const { player, go, pace, gauge } = play();
    go(10, 7);
    const before = gauge('stamina');
    expect(pace(1, 0, 'walk', 1000)).toBeCloseTo(player.view().speed.walk, -1);
    expect(player.view().speed.walk).toBeLessThan(75);
    expect(gauge('stamina')).toBeCloseTo(before - 4);
    go(7, 7);
    expect(player.view().speed.walk).toBeGreaterThan(135);
  });

  it('water takes your breath, and land gives it back', () => {
    const { go, wait, gauge } = play();
    go(5, 10);
    wait(4000);
    expect(gauge('breath')).toBeLessThan(50);
    go(5, 7);
    wait(4000);
    expect([gauge('breath'), gauge('health')]).toEqual([100, 100]);
  });

  it('staying under drowns you, and only then may you start again, at home', () => {
    const { game, player, go, until, wait, at } = play();
    go(5, 11);
    expect(reasons(game.receive(PLAYER, { type: 'respawn' }))).toEqual(['alive']);
    until(() => player.is('dying'), 20_000);
    expect(game.receive(PLAYER, { type: 'respawn' }).ok).toBe(true);
    wait(100);
    expect(at()).toMatchObject(START);
    expect([player.is('life.alive'), player.is('underwater')]).toEqual([true, false]);
  });
});

describe('things to use', () => {
  it('apples feed whoever stands by them, until full', () => {
    const { world, game, player, go, gauge } = play();
    expect(reasons(game.receive(PLAYER, { type: 'eat' }))).toEqual(['tooFar']);
    world.despawn(GUARD);
    go(22, 11);
    go(24, 11);
    const before = gauge('hunger');
    expect(game.receive(PLAYER, { type: 'eat' }).ok).toBe(true);
    expect(gauge('hunger')).toBeCloseTo(before + 20);
    expect(player.is('gameApple')).toBe(true);
    game.receive(PLAYER, { type: 'eat' });
    expect(reasons(game.receive(PLAYER, { type: 'eat' }))).toEqual(['full']);
  });

  it('you sleep only in the bed, which heals and calms', () => {
    const { player, go, wait, gauge, at } = play();
    expect(reasons(player.request({ type: 'sleep' }))).toEqual(['tooFar']);
    go(4, 3);
    player.send({ type: 'damage', amount: 40 });
    player.send({ type: 'stress', amount: 40 });
    expect(player.request({ type: 'sleep' }).ok).toBe(true);
    wait(8000);
    expect([player.is('sleeping'), tileAt(at()), gauge('health'), gauge('stress')]).toEqual([true, 'bed', 100, 0]);
  });

  it('a locker takes only a player who stands by it', () => {
    const { world, player } = play();
    const spot = world.spots.all[0].id;
    expect(reasons(player.request({ type: 'hide', spot }))).toEqual(['tooFar']);
    expect(reasons(world.spawn('bot').send({ type: 'hide', spot }))).toEqual(['tooFar']);
  });

  it.each([
    ['walks past someone in a locker', true, ['patrolling']],
    ['finds someone beside it', false, expect.arrayContaining(['chasing', 'arresting'])],
  ])('the guard %s', (_, hides, expected) => {
    const { player, go, wait, at, mood } = play();
    go(16, 8, 'sprint');
    if (hides) expect(player.request({ type: 'hide', spot: withinReach(at()).id }).ok).toBe(true);
    const moods = new Set();
    for (let count = 0; count < 100; count++, wait(250)) moods.add(mood());
    expect([...moods]).toEqual(expected);
  });
});

describe('the guard', () => {
  it('walks his whole round without touching a wall', () => {
    const { game, wait } = play();
    const path = Array.from({ length: 400 }, () => wait(100) ?? game.scene(PLAYER).guard);
    expect(path.filter(isSolid)).toEqual([]);
    expect(Math.min(...path.map(({ x }) => x))).toBeLessThan(centreOf(18, 0).x);
    expect(path.slice(200).some((point) => distance(point, path[0]) < 20)).toBe(true);
  });

  it('sees someone standing from further than someone crouching', () => {
    const [standing, crouching] = ['standing', 'crouching'].map((to) => {
      const { game, player, go, until, mood, at } = play();
      go(17, 4, 'sprint');
      expect(mood()).toBe('patrolling');
      player.request({ type: 'posture', to });
      until(() => mood() === 'chasing');
      return distance(at(), game.scene(PLAYER).guard);
    });
    expect(standing).toBeGreaterThan(200);
    expect(crouching).toBeLessThanOrEqual(150);
  });

  it('scares you more for as long as he sees you', () => {
    const { go, until, wait, mood, gauge } = play();
    go(16, 7);
    until(() => mood() === 'chasing');
    expect(gauge('stress')).toBe(25);
    wait(400);
    expect(gauge('stress')).toBeCloseTo(27);
  });

  it('loses someone who dives, and stays out of the water', () => {
    const { game, player, go, until, mood } = play();
    go(16, 7);
    until(() => mood() === 'chasing');
    go(14, 10, 'sprint');
    go(13, 11, 'sprint');
    go(12, 12, 'sprint');
    until(() => mood() === 'searching', 5000);
    expect(tileAt(game.scene(PLAYER).guard)).not.toBe('water');
    expect(player.view().stressors).toEqual([]);
  });

  it('ties you at the first try, jails you for 20 s, and then sends you home', () => {
    const { player, getCaught, until, wait, pace, at, gauge } = play();
    getCaught();
    until(() => player.is('tied'), 2000);
    expect([gauge('health'), pace(-1, 0, 'sprint', 1000)]).toEqual([85, 0]);
    until(() => player.is('arrested'), 5000);
    expect(player.view().timers.arrest).toBe(20_000);
    pace(0, 1, 'sprint', 19_000);
    expect(tileAt(at())).toBe('cell');
    wait(1100);
    expect(at()).toMatchObject(START);
  });

  it('is dazed by a captive who struggles free in time', () => {
    const { player, getCaught, until, wait, pace, mood } = play();
    getCaught();
    until(() => player.is('tied'));
    wait(1000);
    player.request({ type: 'struggle' });
    wait(3100);
    expect([player.is('bonds.free'), player.is('arrested'), mood()]).toEqual([true, false, 'dazed']);
    expect(pace(-1, 0, 'sprint', 300)).toBeGreaterThan(50);
  });

  it('is not escaped by a reload, neither his rope nor his jail', () => {
    const rig = play();
    rig.getCaught();
    rig.until(() => rig.player.is('beingTied'));
    rig.reload(1000);
    rig.until(() => rig.player.is('arrested'), 7000);
    rig.wait(5000);
    rig.reload(60_000);
    expect(rig.player.view().timers.arrest).toBe(15_000);
    rig.wait(100);
    expect(rig.at()).toMatchObject(CELL);
  });

  it('needs no food or water, and still makes an arrest after three hours', () => {
    const { world, player, getCaught, until } = play();
    world.advance(3 * 3_600_000);
    expect(world.get(GUARD).view().gauges.health.value).toBe(100);
    player.send({ type: 'respawn' });
    getCaught();
    until(() => player.is('arrested'), 9000);
  });

  it('never finds someone who hid before being seen, as the page advises', { tags: 'slow' }, () => {
    let hidden = 0;
    for (let delayMs = 0; delayMs < 16_000; delayMs += 2000) {
      const { player, go, wait, mood } = play();
      wait(delayMs);
      go(16, 8, 'sprint');
      player.request({ type: 'hide', spot: 'locker-16-9' });
      while (player.is('hiding.entering')) wait(25);
      if (mood() !== 'patrolling' || !player.is('hidden')) continue;
      hidden++;
      for (let count = 0; count < 80; count++, wait(250)) expect(mood()).toBe('patrolling');
    }
    // The other tries were seen or heard on the way.
    expect(hidden).toBeGreaterThanOrEqual(3);
  });

  it('does not tie someone whom his blow has felled, and who has started again at home', () => {
    const { game, player, go, until, wait, at, mood } = play();
    player.send({ type: 'damage', amount: 90 });
    go(16, 7);
    until(() => player.is('dying'));
    expect([mood(), game.receive(PLAYER, { type: 'respawn' }).ok]).toEqual(['grabbing', true]);
    for (let count = 0; count < 80; count++, wait(100)) expect(player.is('bonds.free')).toBe(true);
    expect(at()).toMatchObject(START);
  });

  it('is in the world only while the player is', () => {
    const { world } = play();
    expect(world.characters.map(({ id }) => id)).toEqual([PLAYER, GUARD]);
    world.despawn(PLAYER);
    expect(world.characters).toEqual([]);
  });
});

describe('after a restart', () => {
  function restarted({ player }) {
    const world = createWorld({ profiles: gameProfiles() });
    const game = createGame(world);
    const back = world.spawn(PLAYER, { save: player.save() });
    game.advance(25);
    return { back, at: game.scene(PLAYER).player };
  }

  it('a hider stands at its locker, whichever that is', () => {
    const { world, player, go, until } = play();
    go(16, 8, 'sprint');
    player.request({ type: 'hide', spot: 'locker-16-9' });
    until(() => player.is('hidden'));
    expect(world.spots.all).toHaveLength(3);
    for (const { id } of world.spots.all) {
      const save = JSON.parse(JSON.stringify(player.save()).replaceAll('locker-16-9', id));
      const { back, at } = restarted({ player: { save: () => save } });
      expect([back.is('hidden'), withinReach(at)?.id, tileAt(at)]).toEqual([true, id, 'yard']);
      expect(Object.keys(at)).toEqual(['x', 'y', 'angle']);
    }
  });

  it('a sleeper lies in the bed, and anyone else is at home', () => {
    const rig = play();
    rig.go(4, 3);
    expect(restarted(rig).at).toMatchObject(START);
    rig.player.request({ type: 'sleep' });
    rig.until(() => rig.player.is('sleeping'));
    expect([restarted(rig).at, tileAt(BED)]).toMatchObject([BED, 'bed']);
  });
});

describe('other rules', () => {
  it.each([...presetNames, { consciousness: null }])('under %j a strike hurts, and a shield stops it', (rules) => {
    const ada = play(rules);
    const bob = addPlayer(ada, '@Bob');
    const before = bob.gauge('health');
    expect([ada.strike(bob).ok, ada.block().ok, bob.strike(ada).ok]).toEqual([true, true, true]);
    expect([ada.gauge('health'), bob.gauge('health')]).toEqual([before, before - 20]);
  });

  it.each([
    ...presetNames.map((name) => ({ extends: name, custody: {} })),
    { bonds: null },
    { consciousness: null, flashlight: null },
    { tick: 500 },
  ])('under %j you still cross the marsh and end up in jail', (rules) => {
    const { player, getCaught, until, wait, at } = play(rules);
    getCaught();
    until(() => player.is('arrested'), 9000);
    wait(100);
    expect(at()).toMatchObject(CELL);
  });

  it('without custody the guard throws you out', () => {
    const { player, getCaught, wait, at } = play({ custody: null });
    getCaught();
    wait(7000);
    expect(at()).toMatchObject(START);
    expect(player.is('bonds.free')).toBe(true);
  });

  it('a system that is off stays off', () => {
    const { player, go, at } = play('roleplay');
    go(16, 8, 'sprint');
    expect(reasons(player.request({ type: 'hide', spot: withinReach(at()).id }))).toEqual(['disabled']);
    expect(Object.keys(play('horror').player.view().gauges)).not.toContain('hunger');
  });
});

it('the example reaches vitalchart only by its package name', () => {
  const root = join('examples', 'game');
  const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const targets = files.flatMap((name) =>
    [...readFileSync(join(root, name), 'utf8').matchAll(/from '(\.[^']+)'/g)].map(([, target]) =>
      join(root, dirname(name), target),
    ),
  );
  expect(targets.length).toBeGreaterThan(0);
  expect(targets.filter((target) => !target.startsWith(root))).toEqual([]);
});
