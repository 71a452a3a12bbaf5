import { filter, firstValueFrom } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { DueQueue } from '../../actors/due-queue.js';
import { roll } from '../../machines/engine/basics/random.js';
import { createWorld, VitalchartError } from '../../src/index.js';

const sprint = { type: 'move', gait: 'sprint' };

function setUp(options = {}) {
  const world = createWorld({ rules: 'roleplay', ...options });
  const errors = [];
  world.errors$.subscribe((error) => errors.push(error));
  return { world, errors, ada: world.spawn('ada') };
}

describe('spawning', () => {
  it('refuses an id in use, and frees it on despawn', () => {
    const { world, ada } = setUp();
    expect(() => world.spawn('ada')).toThrow('"ada" is already in the world');
    expect([world.despawn('ada'), world.despawn('ada')]).toEqual([true, false]);
    expect(world.spawn('ada')).not.toBe(ada);
  });

  it('treats __proto__ and constructor as ordinary text', () => {
    const { world } = setUp();
    const odd = world.spawn('__proto__', { team: 'constructor' });
    odd.send({ type: 'record', metric: '__proto__', amount: 2 });
    odd.send({ type: 'incapacitate', source: '__proto__' });
    expect(world.characters.map(({ id }) => id)).toEqual(['ada', '__proto__']);
    expect(world.get('constructor')).toBeUndefined();
    expect(Object.entries(odd.metrics().recorded)).toEqual([['__proto__', 2]]);
    expect(odd.request({ type: 'act', action: 'constructor' }).vetoes[0].reason).toBe('invalid');
    expect(odd.request({ type: 'toString' }).vetoes[0].reason).toBe('invalid');
  });

  it('takes a maximum for a gauge, and scales its thresholds', () => {
    const bob = setUp().world.spawn('bob', { max: { stamina: 200 } });
    expect(bob.view().gauges.stamina).toEqual({ value: 200, min: 0, max: 200, perSecond: 0 });
    bob.send({ type: 'set', gauge: 'stamina', value: 2 });
    expect(bob.is('exhausted')).toBe(true);
  });

  it.each([
    ['', {}, 'id: must not be empty'],
    ['bob', { max: { stamnia: 5 } }, 'did you mean "stamina"'],
    ['bob', { max: { stamina: 0 } }, "max.stamina: must be above the gauge's minimum"],
    ['bob', { max: { stamina: Number.NaN } }, 'max.stamina: expected a finite number'],
    ['bob', { profile: 'guard' }, 'unknown profile "guard"'],
    ['bob', { taem: 'red' }, 'did you mean "team"'],
  ])('refuses %j with %j, and adds nobody', (id, options, message) => {
    const { world } = setUp();
    expect(() => world.spawn(id, options)).toThrow(message);
    expect(world.characters).toHaveLength(1);
  });

  it('leaves a despawned character readable, still and deaf', () => {
    const { world, ada } = setUp();
    ada.send(sprint);
    world.advance(1000);
    world.despawn('ada');
    const view = ada.view();
    world.advance(60_000);
    expect([ada.view(), ada.save().age]).toEqual([view, 1000]);
    expect(ada.request(sprint)).toEqual({ ok: false, vetoes: [{ source: 'world', reason: 'despawned' }] });
  });

  it("gives a profile its own rules on the world's tick, and saves it", () => {
    const { world } = setUp({ profiles: { guard: { extends: 'tiles', steps: null, stamina: { max: 300 } } } });
    const save = world.spawn('guard', { profile: 'guard' }).save();
    world.despawn('guard');
    const guard = world.spawn('guard', { save });
    expect([guard.profile, guard.rules.tick, guard.view().gauges.stamina.max]).toEqual(['guard', 100, 300]);
    expect(() => createWorld().spawn('guard', { save })).toThrow('Invalid save: profile: unknown profile "guard"');
    expect(() => createWorld({ profiles: { guard: { tick: 0 } } })).toThrow('Profile "guard": Invalid rules: tick');
  });
});

describe('commands', () => {
  it.each([
    [null, 'expected an object with a type, got null'],
    [{ type: 'arest' }, 'type: unknown command "arest"; did you mean "arrest"?'],
    [{ type: 'damage' }, 'amount: is required'],
    [{ type: 'damage', amount: Number.NaN }, 'amount: expected a finite number, got NaN'],
    [{ type: 'heal', amount: Infinity }, 'amount: expected a finite number, got Infinity'],
    [{ type: 'arrest', duraton: 5 }, 'duraton: unknown key "duraton"; did you mean "duration"?'],
    [{ type: 'arrest', duration: '1,5s' }, 'duration: expected a duration'],
    [{ type: 'arrest', duration: -1 }, 'duration: must be at least 0'],
    [{ type: 'flag', name: 'vehical', on: true }, 'name: unknown flag "vehical"; did you mean "vehicle"?'],
    [{ type: 'consume', restores: { hunger: 5, hungr: 5 } }, 'restores.hungr: unknown gauge'],
    [JSON.parse('{"type":"consume","restores":{"__proto__":1}}'), 'unknown gauge "__proto__"'],
    [{ type: 'enter', region: 'custody', state: 'free' }, 'region: unknown region of your own'],
    [{ type: 'team', name: 'x'.repeat(257) }, 'name: is longer than the limit of 256'],
  ])('send throws on %j, naming the field, and changes nothing', (command, message) => {
    const { ada } = setUp();
    const before = ada.save();
    expect(() => ada.send(command)).toThrow(message);
    expect(() => ada.can(command)).toThrow(VitalchartError);
    expect(ada.save()).toEqual(before);
  });

  it('request never throws, and takes intents only', () => {
    const { ada } = setUp();
    const hostile = new Proxy({}, { get: () => JSON.parse('{') });
    const reasons = [
      { type: 'release' },
      { type: 'kill', junk: 1 },
      undefined,
      7,
      [],
      hostile,
      { ...sprint, speed: 9 },
      { type: 'tick', ms: 9 },
    ];
    expect(reasons.map((it) => ada.request(it).vetoes[0].reason)).toEqual([
      'forbidden',
      'forbidden',
      ...Array(6).fill('invalid'),
    ]);
  });

  it.each([
    [64, (source) => ({ type: 'apply', effect: 'slow', source })],
    [64, (source) => ({ type: 'incapacitate', source })],
    [64, (source) => ({ type: 'stressor', source, perSecond: 0.001 })],
    [256, (source) => ({ type: 'flag', name: 'vehicle', on: true, source })],
    [32, (slot) => ({ type: 'wear', slot, item: {} })],
    [256, (metric) => ({ type: 'record', metric })],
  ])('refuses more than %i of a thing, but still renews one', (limit, make) => {
    const { ada, world } = setUp({ rules: 'default' });
    for (let i = 0; i < limit; i++) expect(ada.send(make(`s${i}`)).ok).toBe(true);
    expect(ada.send(make('extra')).vetoes).toEqual([{ source: 'limits', reason: 'limit' }]);
    expect(ada.send(make('s0')).ok).toBe(true);
    expect(world.spawn('copy', { save: ada.save() }).view().tags).toEqual(ada.view().tags);
  });

  it('keeps huge amounts finite', () => {
    const { ada, world } = setUp({ rules: 'default' });
    for (const type of ['record', 'record', 'stress', 'damage'])
      ada.send({ type, amount: Number.MAX_VALUE, ...(type === 'record' && { metric: 'm' }) });
    expect(world.spawn('copy', { save: JSON.parse(JSON.stringify(ada.save())) }).is('dead')).toBe(true);
  });

  it('a view can be changed without changing the character', () => {
    const { ada } = setUp();
    const view = ada.view();
    const copy = structuredClone(view);
    view.tags.push('tied');
    view.states.life = 'dead';
    expect(ada.view()).toEqual(copy);
  });
});

describe('time', () => {
  it.each([Number.NaN, Infinity, -1, '5', undefined])('advance refuses %j', (ms) => {
    const { world } = setUp();
    expect(() => world.advance(ms)).toThrow('Invalid argument: ms');
    expect(world.now).toBe(0);
  });

  it('sixty frames are exactly a second', () => {
    const { world } = setUp();
    for (let i = 0; i < 60 * 60; i++) world.advance(1000 / 60);
    expect(world.now).toBe(60_000);
  });

  it('sends an idle character no tick until something is due', () => {
    const { world, ada } = setUp();
    const ages = [];
    ada.actor.system.inspect(({ type }) => type === '@xstate.snapshot' && ages.push(ada.age));
    world.advance(1_799_000);
    expect(ages).toEqual([900_000, 1_350_000]);
  });

  it('nextDue says how long the host may sleep', () => {
    const { world, ada } = setUp();
    ada.send(sprint);
    world.advance(30);
    expect(world.nextDue()).toBe(19_970);
    world.advance(world.nextDue());
    expect(ada.view().states.stamina).toBe('low');
    world.despawn('ada');
    expect(world.nextDue()).toBe(Infinity);
  });

  it('the due queue hands out everyone at their latest time, in order', () => {
    const queue = new DueQueue();
    const generator = { random: 1 };
    const members = Array.from({ length: 50 }, () => ({ dueAt: Infinity, place: 0, wanted: Infinity }));
    for (let i = 0; i < 5000; i++) {
      const member = members[Math.floor(roll(generator) * 50)];
      member.wanted = roll(generator) < 0.1 ? Infinity : Math.floor(roll(generator) * (i % 2 ? 20 : 1e6));
      queue.put(member, member.wanted);
    }
    const handed = [];
    for (let time = queue.next; time < Infinity; time = queue.next)
      handed.push(...queue.take(time).map(({ wanted }) => [time, wanted]));
    const expected = members
      .map(({ wanted }) => wanted)
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    expect(handed).toEqual(expected.map((time) => [time, time]));
  });
});

describe('listeners', () => {
  it('changes$ gives the view at once, then only when a state or a line changes', () => {
    const { world, ada } = setUp({ delivery: 'everyTick' });
    const views = [];
    ada.changes$.subscribe((view) => views.push([view.age, view.states.stamina, view.gauges.stamina.perSecond]));
    world.advance(1000);
    ada.send(sprint);
    ada.send(sprint);
    ada.send({ type: 'record', metric: 'shots' });
    world.advance(25_000);
    expect(views).toEqual([
      [0, 'normal', 0],
      [1000, 'normal', -3.5],
      [21_000, 'low', -3.5],
    ]);
  });

  it('hear a cue once its step has settled, and may send, spawn and despawn', () => {
    const { world, ada, errors } = setUp();
    const heard = [];
    world.cues$.subscribe((cue) => {
      heard.push(cue.to ?? cue.type);
      if (cue.to !== 'arrested') return;
      heard.push(
        ada.is('incapacitated'),
        ada.send({ type: 'release' }).ok,
        world.spawn('bob').id,
        world.despawn('ada'),
      );
    });
    ada.send({ type: 'arrest' });
    expect(heard).toEqual(['arrested', true, true, 'bob', true, 'confiscate', 'incapacitated', 'free', 'able']);
    expect(errors).toEqual([]);
  });

  it('that throw or reject stop nothing, also behind a pipe', async () => {
    const { world, ada, errors } = setUp();
    const fail = () => JSON.parse('{');
    world.cues$.pipe(filter((cue) => cue.to === 'low')).subscribe(fail);
    world.seconds$.pipe(filter((now) => now === 1000)).subscribe(async () => fail());
    ada.cues$.pipe(filter(fail)).subscribe(() => {});
    const exhausted = firstValueFrom(world.cues$.pipe(filter((cue) => cue.to === 'exhausted')));
    ada.send(sprint);
    world.advance(30_000);
    expect((await exhausted).age).toBe(28_300);
    expect(errors.map(({ code, cause }) => [code, cause.name])).toEqual(Array(3).fill(['listener', 'SyntaxError']));
  });

  it('errors go to the console when nobody listens', () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    const world = createWorld();
    world.spawns$.subscribe(() => JSON.parse('{'));
    world.spawn('ada');
    expect(logged.mock.calls.map(([error]) => error.code)).toEqual(['listener']);
    logged.mockRestore();
  });

  it('that answer each other for ever are cut off', () => {
    const { ada, errors } = setUp();
    ada.cues$.subscribe(
      ({ region, to }) => region === 'gait' && ada.send({ type: 'move', gait: to === 'walk' ? 'idle' : 'walk' }),
    );
    ada.send(sprint);
    expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('keep answering each other')]);
  });

  it('cannot advance the world from inside', () => {
    const { world, errors } = setUp();
    world.ticks$.subscribe(() => world.advance(100));
    world.advance(100);
    expect([world.now, errors[0].cause.code]).toEqual([100, 'misuse']);
  });

  it('commands$ tells of every command, refusal and gate that the character asks by itself', () => {
    const { world, ada } = setUp({
      plugins: [{ name: 'p', gates: { sleep: (_, __, { phase }) => phase === 'start' } }],
    });
    const records = [];
    ada.commands$.subscribe(({ age, origin, command, verdict }) =>
      records.push([age, origin, command?.type, verdict.ok]),
    );
    ada.request({ type: 'sleep' });
    ada.request({ type: 'kill' });
    world.advance(5000);
    expect(records).toEqual([
      [0, 'request', 'sleep', true],
      [0, 'request', undefined, false],
      [5000, 'self', 'sleep', false],
    ]);
  });

  it('dispose despawns everyone and completes every stream', () => {
    const { world, ada } = setUp();
    const complete = vi.fn();
    const streams = [world.cues$, world.errors$, world.ticks$, world.seconds$, ada.cues$, ada.changes$, ada.commands$];
    for (const stream of streams) stream.subscribe({ complete });
    world.dispose();
    world.dispose();
    expect([complete.mock.calls.length, world.characters]).toEqual([streams.length, []]);
    expect(() => world.spawn('bob')).toThrow('disposed');
  });
});
