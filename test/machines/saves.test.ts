import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createWorld, VitalchartError } from '../../src/index.js';

const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8'));
const radiation = { start: 0, rates: [{ perSecond: 1 }], bands: { sick: { atLeast: 50, leaveBelow: 40 } } };
const escort = { initial: 'alone', states: { alone: {}, escorted: { duration: '30s' } } };
const own = { flags: ['hotZone'], needs: { radiation }, effects: { drunk: { duration: '1m' } }, regions: { escort } };

function played(rules, commands, ms = 0) {
  const world = createWorld({ rules });
  const ada = world.spawn('ada');
  for (const command of commands) expect(ada.send(command).ok).toBe(true);
  world.advance(ms);
  return { world, ada, save: JSON.parse(JSON.stringify(ada.save())) };
}
const load = (rules, save, options = {}) => createWorld({ rules }).spawn('ada', { save, ...options });

describe('format 1', () => {
  it.each(fixture('saves-1.json').map((entry) => [entry.about, entry]))(
    'still opens: %s',
    (_, { rules, save, view, tenSecondsOn }) => {
      const world = createWorld({ rules });
      world.spots.add({ id: 'crate', kind: 'cover' });
      const character = world.spawn(save.id, { save });
      expect(character.view()).toMatchObject(view);
      world.advance(10_000);
      expect(character.view()).toMatchObject(tenSecondsOn);
    },
  );

  it('with any one value damaged, throws an error that names a field, or loads a character that runs', {
    tags: 'slow',
  }, () => {
    let refused = 0;
    for (const { rules, save } of fixture('saves-1.json')) {
      const world = createWorld({ rules });
      const errors = [];
      world.errors$.subscribe((error) => errors.push(error.stack));
      const damage = (holder, key) => {
        const good = holder[key];
        for (const bad of [undefined, null, Number.NaN, -1, 0, 0.5, 1e300, 'junk', [], {}]) {
          holder[key] = bad;
          try {
            const character = world.spawn('x', { save });
            world.advance(1500);
            expect(JSON.stringify(character.view().gauges)).not.toContain('null');
            world.spawn('again', { save: JSON.parse(JSON.stringify(character.save())) });
          } catch (error) {
            if (!(error instanceof VitalchartError) || error.path.length === 0 || world.get('x')) throw error;
            refused++;
          }
          for (const id of ['x', 'again']) world.despawn(id);
        }
        holder[key] = good;
        if (typeof good === 'object' && good) for (const inner of Object.keys(good)) damage(good, inner);
      };
      for (const key of Object.keys(save)) damage(save, key);
      expect(errors).toEqual([]);
    }
    expect(refused).toBeGreaterThan(1000);
  });

  it.each([
    [(save) => ({ ...save, format: 2 }), 'format 2 is newer than this version'],
    [(save) => JSON.stringify(save), 'expected an object'],
    [(save) => ({ ...save, timers: [] }), 'custody is arrested, but its timer is missing'],
    [(save) => ({ ...save, states: save.states.slice(1) }), 'has no state for life'],
    [(save) => ({ ...save, gauges: [] }), 'has no health'],
  ])('names the cause when it refuses a save', (damage, message) => {
    expect(() => load('roleplay', damage(played('roleplay', [{ type: 'arrest' }]).save))).toThrow(message);
  });
});

describe('loading', () => {
  it('brings a hider back exposed if the spot is gone or full', () => {
    const world = createWorld();
    world.spots.add({ id: 'locker', kind: 'locker' });
    const ada = world.spawn('ada');
    ada.send({ type: 'hide', spot: 'locker' });
    world.advance(1000);
    const save = ada.save();
    expect([world.spawn('twin', { save }).is('hiding'), load('default', save).is('hiding')]).toEqual([false, false]);
    world.despawn('ada');
    expect([world.spawn('ada', { save }).is('hidden'), world.spots.occupants('locker')]).toEqual([true, ['ada']]);
  });

  it('brings a victim back tied if a named captor was tying it', () => {
    expect(load('roleplay', played('roleplay', [{ type: 'tie', by: 'bob' }]).save).view()).toMatchObject({
      states: { bonds: 'tied', mobility: 'incapacitated' },
      timers: {},
      captor: null,
    });
    expect(load('roleplay', played('roleplay', [{ type: 'tie' }]).save).view().states.bonds).toBe('beingTied');
  });

  it('starts a new gauge fresh, and carries along what the rules no longer know', () => {
    const commands = [
      { type: 'flag', name: 'hotZone', on: true },
      { type: 'apply', effect: 'drunk' },
      { type: 'enter', region: 'escort', state: 'escorted' },
      { type: 'set', gauge: 'radiation', value: 55 },
      { type: 'set', gauge: 'radiation', value: 44 },
      { type: 'arrest' },
    ];
    const { ada, save } = played(own, commands, 1000);
    const between = load({ extends: 'roleplay', custody: null }, save);
    expect(between.view()).toMatchObject({ effects: [], flags: [], weapons: 'held' });
    expect(load(own, between.save()).view()).toEqual(ada.view());
    expect(load(own, played('roleplay', [], 5000).save).view().gauges.radiation.value).toBe(0);
  });

  it('starts a gauge fresh if it opts out of being saved', () => {
    const rules = { stamina: { saved: false } };
    expect(load(rules, played(rules, [{ type: 'set', gauge: 'stamina', value: 0 }]).save).view()).toMatchObject({
      gauges: { stamina: { value: 100 } },
      states: { stamina: 'normal', mobility: 'able' },
    });
  });

  it('freezes time away, unless the rules let a timer or need run, and then never to death', () => {
    const away = { away: { timers: ['knockOut', 'slow'], needs: ['hunger'] } };
    const { ada, save } = played(away, [
      { type: 'knockOut', duration: '10m' },
      { type: 'apply', effect: 'slow' },
    ]);
    expect(load('default', save, { awayMs: 86_400_000 }).view()).toEqual(ada.view());
    expect(load(away, save, { awayMs: 180_000 }).view()).toMatchObject({
      timers: { knockOut: 420_000 },
      effects: [],
      gauges: { hunger: { value: 90 }, thirst: { value: 100 } },
    });
    expect(load(away, save, { awayMs: 86_400_000 }).view()).toMatchObject({
      states: { hunger: 'empty' },
      gauges: { health: { value: 100 } },
    });
  });
});

describe('retune', () => {
  it('applies new numbers from now on, and keeps the handle, the actor and a captor', () => {
    const { world, ada } = played('roleplay', [{ type: 'move', gait: 'sprint' }], 2000);
    const bob = world.spawn('bob');
    bob.send({ type: 'tie', by: 'cy' });
    const { actor } = ada;
    world.retune({ ...own, extends: 'roleplay', gaits: { sprint: { drain: 10 } } });
    expect(bob.view()).toMatchObject({ captor: 'cy', timers: { tie: 5000 } });
    world.advance(1000);
    expect(ada.view().gauges).toMatchObject({ stamina: { value: 83 }, radiation: { value: 1 } });
    expect(actor.getSnapshot().value.escort).toBe('alone');
  });

  it('moves a character at once if a threshold has moved past it', () => {
    const { world, ada } = played('roleplay', [{ type: 'set', gauge: 'stamina', value: 10 }]);
    const cues = [];
    ada.cues$.subscribe((cue) => cues.push(cue.to));
    world.retune({ extends: 'roleplay', stamina: { exhausted: { atMost: 10 } } });
    expect(cues).toEqual(['exhausted', 'incapacitated']);
  });

  it('keeps deadlines across a change of tick', () => {
    const { world, ada } = played('tiles', [{ type: 'arrest', duration: '1s' }], 60);
    world.retune('roleplay');
    world.advance(900);
    expect(ada.is('arrested')).toBe(true);
    world.advance(100);
    expect(ada.is('arrested')).toBe(false);
  });

  it('leaves the old rules running when the new are bad, or lack a profile in use', () => {
    const world = createWorld({ profiles: { guard: 'roleplay' } });
    const { rules } = world;
    world.spawn('guard', { profile: 'guard' });
    expect(() => world.retune({ tick: 0 })).toThrow('tick: must be above 0');
    expect(() => world.retune('horror', { profiles: {} })).toThrow('unknown profile "guard"');
    expect(world.rules).toBe(rules);
  });
});
