import { createServer } from 'node:http';
import { VirtualTimeScheduler } from 'rxjs';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { mirrorRoom } from '../../src/client/index.js';
import { createWorld } from '../../src/index.js';
import { predictor } from '../../src/predict/index.js';
import { bindRoom, createKeeper, createMemoryStore } from '../../src/server/index.js';
import { ALL_IN_REACH, begin, createPrecinct, createStallingKeeper, FORBIDDEN } from './precinct.js';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
const sprint = { type: 'move', gait: 'sprint' };

function keeperOn(store, options = {}) {
  const keeper = createKeeper({ store, ...options });
  keeper.errors$.subscribe(() => {});
  onTestFinished(() => keeper.close());
  return keeper;
}

/** The rules of the binding, for any version of Colyseus. Server and clients are real, on loopback. */
export function testBinding({ Server, Room, matchMaker, WebSocketTransport, Client, State, Body }) {
  const http = createServer();
  const quiet = { debug() {}, error() {}, info() {}, trace() {}, warn() {} };
  let server: InstanceType<typeof Server>;
  let sdk: InstanceType<typeof Client>;
  let rooms = 0;

  beforeAll(async () => {
    // The clients warn of every refused join.
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const transport = new WebSocketTransport({ server: http });
    server = new Server({ transport, greet: false, gracefullyShutdown: false, logger: quiet });
    await server.listen(0, '127.0.0.1');
    sdk = new Client(`ws://127.0.0.1:${http.address().port}`);
  });
  afterAll(() => server.gracefullyShutdown(false));

  async function openRoom(options = {}) {
    const { world = createWorld({ seed: 1 }) } = options;
    const errors = [];
    const leaves = [];
    class Town extends Room {
      state = new State();
      autoDispose = false;
      vitals = bindRoom(this, { world, ...options });
      onCreate() {
        this.vitals.errors$.subscribe((error) => errors.push(error));
        this.vitals.publicViews$.subscribe(({ id, view }) => {
          // A MapSchema cannot encode the key `__proto__`.
          const key = `#${id}`;
          if (!view) return this.state.bodies.delete(key);
          if (!this.state.bodies.has(key)) this.state.bodies.set(key, new Body());
          this.state.bodies.get(key).assign({ visible: view.visible, bonds: view.states.bonds });
        });
      }
      async onJoin(client, { id, isWatching, login }) {
        if (!isWatching) await this.vitals.join(client, id, login);
      }
      async onLeave(client, how) {
        leaves.push(await this.vitals.leave(client, how));
      }
      onDispose() {
        return this.vitals.close();
      }
    }
    const name = `town${++rooms}`;
    server.define(name, Town);
    const { roomId } = await matchMaker.createRoom(name, {});
    const town = matchMaker.getLocalRoomById(roomId);
    onTestFinished(() => town.disconnect());

    async function enter(joinOptions) {
      const room = await sdk.joinById(roomId, joinOptions);
      if (room.reconnection) room.reconnection.enabled = false;
      return { room, left: new Promise((resolve) => room.onLeave(resolve)) };
    }
    async function play(id, login) {
      const entered = await enter({ id, login });
      return { ...entered, mirror: await mirrorRoom(entered.room) };
    }
    /** Breaks a client's socket as a network would, and waits until the room has noticed. */
    async function cut({ sessionId }) {
      const find = () => town.clients.find((client) => client.sessionId === sessionId);
      const client = find();
      client.ref.terminate();
      await eventually(() => expect(find()).not.toBe(client));
    }
    return { town, vitals: town.vitals, world, errors, leaves, enter, play, cut };
  }

  test('a mirror with a predictor runs ahead of a room that allows it', async () => {
    const { enter } = await openRoom({ prediction: true });
    const mirror = await mirrorRoom((await enter({ id: 'ada' })).room, { predictor });
    await eventually(() => expect(mirror.isPredicting).toBe(true));
    const verdict = mirror.request(sprint);
    expect(mirror.view().states.gait).toBe('sprint');
    expect(await verdict).toEqual({ ok: true });
  });

  test('a client gets a character, whose mirror follows it', async () => {
    const { town, vitals, world, play } = await openRoom();
    const { mirror } = await play('ada', { team: 'red' });
    const ada = world.get('ada');
    expect(vitals.characterOf(town.clients[0])).toBe(ada);
    expect(await mirror.request(sprint)).toEqual({ ok: true });
    expect(mirror.view()).toMatchObject({ id: 'ada', team: 'red', states: { gait: 'sprint' } });
    const cues = [];
    mirror.cues$.subscribe(({ type }) => cues.push(type));
    ada.send({ type: 'arrest' });
    await eventually(() => expect(mirror.view().states).toEqual(ada.view().states));
    expect(cues).toContain('confiscate');
  });

  test('a target needs a gate, and a refusal for distance says nothing of it', async () => {
    const { world, errors, play } = await openRoom({ world: createPrecinct() });
    const { mirror } = await play('ada');
    world.spawn('bob');
    for (const target of ['bob', 'offline']) expect(await mirror.request(begin('aid', target))).toEqual(FORBIDDEN);
    expect(errors.map(({ code }) => code)).toEqual(['misuse']);
    world.use({ name: 'reach', gates: { begin: () => 'tooFar' } });
    for (const target of ['bob', 'offline'])
      expect((await mirror.request(begin('aid', target))).vetoes).toEqual([{ source: 'reach', reason: 'tooFar' }]);
  });

  test("a room's last player does not escape jail by leaving, and the room is disposed of afterwards", async () => {
    const { keeper, store } = createStallingKeeper();
    const { town, world, play } = await openRoom({ world: createPrecinct(), keeper });
    const { room } = await play('bob');
    town.autoDispose = true;
    const officer = world.spawn('officer');
    for (const activity of ['cuff', 'jail']) officer.send(begin(activity, 'bob'));
    await room.leave();
    await eventually(() => expect(matchMaker.getLocalRoomById(town.roomId)).toBeUndefined());
    await eventually(async () => expect(await store.read('bob')).toContain('"arrested"'));
  });

  test('a room that is closed does not wait for a character that stays behind', async () => {
    const { town, world, play } = await openRoom({ world: createPrecinct() });
    const { room } = await play('bob');
    world.timeScale = 0;
    world.spawn('officer').send(begin('escort', 'bob'));
    await room.leave();
    const bob = world.get('bob');
    await town.disconnect();
    expect([bob.id, world.characters]).toEqual(['bob', []]);
  });

  test.each([false, true])('a player hears of its death once it is saved (despawned: %s)', async (isDespawned) => {
    const { keeper, stall, resume } = createStallingKeeper();
    const { world, play } = await openRoom({ keeper, scheduler: new VirtualTimeScheduler() });
    const { mirror } = await play('ada');
    const cues = [];
    mirror.cues$.subscribe(({ type }) => cues.push(type));
    stall();
    world.get('ada').send({ type: 'kill' });
    if (isDespawned) world.despawn('ada');
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(cues).toEqual([]);
    resume();
    await eventually(() => expect(cues).toContain('died'));
  });

  test("the world moves with the room's clock and by nothing else", async () => {
    const { town, world, play } = await openRoom();
    const { mirror } = await play('ada');
    world.get('ada').send({ type: 'arrest', duration: 300 });
    await eventually(() => expect(world.get('ada').is('arrested')).toBe(false));

    let nowMs = town.clock.currentTime;
    town.clock.now = () => nowMs;
    const pass = (ms) => {
      const before = world.now;
      nowMs += ms;
      town.clock.tick();
      return world.now - before;
    };
    pass(0);
    const stoppedAt = world.now;
    await mirror.request(sprint);
    await new Promise((resolve) => setTimeout(resolve, 250));
    expect(world.now).toBe(stoppedAt);
    expect(pass(2000)).toBe(2000);
    world.timeScale = 0.5;
    expect(pass(2000)).toBe(1000);
    world.timeScale = 1;
    const stalls = [];
    world.errors$.subscribe((error) => stalls.push(error.droppedMs));
    expect(pass(60_000)).toBe(5000);
    expect(stalls).toEqual([55_000]);
  });

  test('an activity shows on both mirrors, and ends when a target who may cancel it leaves', async () => {
    const activities = { search: { duration: '1h', intent: true, target: { mayCancel: true } } };
    const { play } = await openRoom({ world: createWorld({ rules: { activities }, plugins: [ALL_IN_REACH] }) });
    const [ada, bob] = [await play('ada'), await play('bob')];
    expect(await ada.mirror.request({ type: 'begin', activity: 'search', target: 'bob' })).toEqual({ ok: true });
    expect(ada.mirror.bars()).toContainEqual(expect.objectContaining({ id: 'activity' }));
    await eventually(() => expect(bob.mirror.bars()).toContainEqual(expect.objectContaining({ id: 'target:search' })));
    await bob.room.leave();
    await eventually(() => expect(ada.mirror.view().activity).toBe(null));
  });

  test('a client may send intents only', async () => {
    const { world, play } = await openRoom();
    const { mirror } = await play('ada');
    world.get('ada').send({ type: 'arrest' });
    expect(await mirror.request({ type: 'release' })).toMatchObject({ vetoes: [{ reason: 'forbidden' }] });
    expect(await mirror.request(7)).toMatchObject({ vetoes: [{ reason: 'invalid' }] });
    expect(world.get('ada').is('arrested')).toBe(true);
  });

  test.each([['{'], ['null'], ['{"type":"hello"}'], [{ type: 'resync' }], [undefined]])(
    'the message %j disconnects its sender alone',
    async (junk) => {
      const { world, play } = await openRoom();
      const [ada, bob] = [await play('ada'), await play('bob')];
      ada.room.send('vitalchart', junk);
      expect(await ada.left).toBe(4400);
      expect(world.get('ada')).toBeUndefined();
      expect(await bob.mirror.request(sprint)).toEqual({ ok: true });
    },
  );

  test('a client over the rate is disconnected, and the rest of what it sent is not applied', async () => {
    const { world, play } = await openRoom({ limits: { messagesPerSecond: 1, burst: 5 } });
    const { mirror, left } = await play('ada');
    const applied = [];
    world.get('ada').commands$.subscribe((record) => applied.push(record));
    const verdicts = await Promise.all(Array.from({ length: 50 }, () => mirror.request(sprint)));
    expect(await left).toBe(1008);
    expect(applied.length).toBeGreaterThanOrEqual(4);
    expect(applied.length).toBeLessThan(15);
    expect(verdicts.at(-1)).toMatchObject({ vetoes: [{ reason: 'unanswered' }] });
  });

  test("public views reach the room's schema, for the host's own characters too, and private changes do not", async () => {
    const { vitals, world, play } = await openRoom();
    const { room } = await play('ada');
    const guard = world.spawn('guard');
    const changes = [];
    vitals.publicViews$.subscribe(({ id, view }) => changes.push([id, view?.states.bonds]));
    guard.send({ type: 'set', gauge: 'hunger', value: 10 });
    guard.send({ type: 'tie', duration: 100 });
    await eventually(() => expect(room.state.bodies.get('#guard').bonds).toBe('tied'));
    world.despawn('guard');
    await eventually(() => expect([...room.state.bodies.keys()]).toEqual(['#ada']));
    expect(changes).toEqual([
      ['ada', 'free'],
      ['guard', 'free'],
      ['guard', 'beingTied'],
      ['guard', 'tied'],
      ['guard', undefined],
    ]);
  });

  test('a listener of the public views that throws is reported, and play goes on', async () => {
    const { vitals, errors, play } = await openRoom();
    vitals.publicViews$.subscribe(() => {
      throw new Error('no such field');
    });
    const { mirror } = await play('__proto__');
    expect(await mirror.request(sprint)).toEqual({ ok: true });
    expect(mirror.view().id).toBe('__proto__');
    expect(errors[0].message).toBe('no such field');
  });

  test('without a keeper, leaving and joining again is no escape', async () => {
    const { world, leaves, play } = await openRoom();
    const { room, mirror } = await play('ada');
    world.get('ada').send({ type: 'arrest' });
    await room.leave();
    expect([world.characters.length, leaves, mirror.isLive]).toEqual([0, ['left'], false]);
    expect((await play('ada')).mirror.view().states.custody).toBe('arrested');
  });

  test('with a keeper, a character and its mirror move from room to room', async () => {
    const keeper = keeperOn(createMemoryStore());
    const [north, south] = [await openRoom({ keeper }), await openRoom({ keeper })];
    const { room, mirror } = await north.play('ada');
    north.world.get('ada').send({ type: 'arrest' });
    const entering = south.enter({ id: 'ada' });
    await room.leave();
    expect(await mirrorRoom((await entering).room, mirror)).toBe(mirror);
    expect(mirror.view().states.custody).toBe('arrested');
    expect(await mirror.request({ type: 'posture', to: 'crouching' })).toEqual({ ok: true });
    expect(south.world.get('ada').view().states.posture).toBe('crouching');
  });

  test('a dropped client leaves its character in the world, and comes back to what happened meanwhile', async () => {
    const { world, leaves, play, cut } = await openRoom({ reconnectMs: 60_000 });
    let { room, mirror, left } = await play('ada');
    const ada = world.get('ada');
    for (const command of ['arrest', 'release']) {
      await cut(room);
      await left;
      expect(mirror.isLive).toBe(false);
      ada.send({ type: command });
      room = await sdk.reconnect(room.reconnectionToken);
      if (room.reconnection) room.reconnection.enabled = false;
      left = new Promise((resolve) => room.onLeave(resolve));
      await mirrorRoom(room, mirror);
      expect(mirror.view().states).toEqual(ada.view().states);
    }
    expect(leaves).toEqual(['reconnected', 'reconnected']);
    world.despawn('ada');
    expect(await left).toBe(4410);
  });

  test.each([0, 100])('a dropped client that is not back in %i ms is saved and gone', async (reconnectMs) => {
    const store = createMemoryStore();
    const { world, leaves, play, cut } = await openRoom({ reconnectMs, keeper: keeperOn(store) });
    await cut((await play('ada')).room);
    await eventually(() => expect(leaves).toEqual(['left']));
    expect(world.get('ada')).toBeUndefined();
    await expect(keeperOn(store).join(createWorld(), 'ada', { waitMs: 5000 })).resolves.toMatchObject({ id: 'ada' });
  });

  test('a second login takes the character over, from a live client or a dropped one', async () => {
    const { world, leaves, play, cut } = await openRoom({ reconnectMs: 60_000 });
    const first = await play('ada');
    const ada = world.get('ada');
    const second = await play('ada');
    expect(await first.left).toBe(4409);
    await cut(second.room);
    const third = await play('ada');
    await eventually(() => expect(leaves).toEqual(['left', 'left']));
    await expect(sdk.reconnect(second.room.reconnectionToken)).rejects.toThrow(/token/);
    expect(world.get('ada')).toBe(ada);
    expect(await third.mirror.request(sprint)).toEqual({ ok: true });
  });

  test('a client is dropped when another process takes over its lease', async () => {
    let nowMs = 0;
    const store = createMemoryStore({ now: () => nowMs });
    const keeper = keeperOn(store, { saveEveryMs: 100_000 });
    const { world, play } = await openRoom({ keeper });
    const { left } = await play('ada');
    await keeper.save(world.get('ada'));
    nowMs += 1e6;
    await keeperOn(store).join(createWorld(), 'ada');
    world.get('ada').send({ type: 'arrest' });
    expect(await left).toBe(4409);
    expect(world.get('ada')).toBeUndefined();
  });

  test('a failed join tells the client whether to try again, and only the host why', async () => {
    const memory = createMemoryStore();
    const claim = (id, ...rest) =>
      id === 'eve' ? Promise.reject(new Error('disk 7 is full')) : memory.claim(id, ...rest);
    const { world, errors, enter } = await openRoom({ keeper: keeperOn({ ...memory, claim }, { waitMs: 0 }) });
    await keeperOn(memory).join(createWorld(), 'ada');
    const refusals = [
      [{ id: 'ada' }, 1013, 'The character is live on another server.'],
      [{ id: 'eve' }, 1013, 'The character cannot be loaded now.'],
      [{ id: 7 }, 4422, 'The character cannot be spawned.'],
      [{ id: 'bob', login: { taem: 'red' } }, 4422, 'The character cannot be spawned.'],
    ];
    for (const [options, code, message] of refusals)
      await expect(enter(options)).rejects.toMatchObject({ code, message });
    expect(errors.map(({ code }) => code)).toEqual(['inUse', 'storeFailed', 'invalidArgument', 'invalidArgument']);
    expect(errors[1].message).toContain('disk 7');
    expect(world.characters).toEqual([]);
  });

  test('a client that hangs up while its join waits for the lease keeps no character', async () => {
    const store = createMemoryStore();
    const elsewhere = keeperOn(store);
    const ada = await elsewhere.join(createWorld(), 'ada');
    const { town, world, leaves, enter } = await openRoom({ keeper: keeperOn(store, { waitMs: 60_000 }) });
    const entering = enter({ id: 'ada' }).catch(() => 'refused');
    await eventually(() => town.clients[0].ref.terminate());
    expect(await entering).toBe('refused');
    await elsewhere.leave(ada);
    await eventually(() => expect(leaves).toEqual(['left']));
    expect(world.characters).toEqual([]);
  });

  test('a client may get a character after joining, and swap it for another', async () => {
    const { town, vitals, world, enter } = await openRoom();
    const { room } = await enter({ isWatching: true });
    const heard = new Promise((resolve) => town.onMessage('marker', resolve));
    const mirroring = mirrorRoom(room);
    room.send('marker');
    const client = await heard;
    await vitals.join(client, 'ada');
    const mirror = await mirroring;
    expect(mirror.view().id).toBe('ada');
    await expect(vitals.join(client, 'bob')).rejects.toMatchObject({ cause: { code: 'misuse' } });
    await vitals.leave(client);
    await eventually(() => expect(mirror.isLive).toBe(false));
    await vitals.join(client, 'bob');
    await eventually(() => expect(mirror.view().id).toBe('bob'));
    expect(world.characters.map(({ id }) => id)).toEqual(['bob']);
  });

  test('a hold keeps a body in the world after its player has left', async () => {
    const { vitals, world, play } = await openRoom();
    const { room } = await play('ada');
    const hold = await vitals.hold('ada');
    await room.leave();
    expect(world.get('ada')).toBe(hold.character);
    await hold.release();
    expect(world.get('ada')).toBeUndefined();
  });

  test('a join during a hold gets its team, maximums and profile, and takes over from the earlier client', async () => {
    const world = createWorld({ profiles: { guard: 'roleplay' } });
    const { vitals, play } = await openRoom({ world });
    const hold = await vitals.hold('ada');
    const first = await play('ada', { team: 'red', max: { stamina: 80 } });
    expect(first.mirror.view()).toMatchObject({ team: 'red', gauges: { stamina: { max: 80 } } });
    await play('ada', { profile: 'guard' });
    expect(await first.left).toBe(4409);
    expect(hold.character.profile).toBe('guard');
    await expect(vitals.hold('adda', { create: false })).rejects.toThrow('no character "adda"');
    expect(world.characters).toEqual([hold.character]);
  });

  test('disposing of the room saves the present and the dropped, and ends the world', async () => {
    const store = createMemoryStore();
    const keeper = keeperOn(store, { saveEveryMs: 100_000 });
    const { town, world, play, cut } = await openRoom({ keeper, reconnectMs: 60_000 });
    await play('ada');
    await cut((await play('bob')).room);
    for (const character of world.characters) character.send({ type: 'team', name: 'last' });
    await town.disconnect();
    expect(() => world.spawn('eve')).toThrow(/disposed/);
    for (const id of ['ada', 'bob']) {
      expect((await keeperOn(store).join(createWorld(), id, { waitMs: 0 })).view().team).toBe('last');
    }
  });

  test('a room with onDrop is refused, since its drops would not reach the binding', async () => {
    const { town } = await openRoom();
    const dropping = Object.assign(Object.create(town), { onDrop() {} });
    expect(() => bindRoom(dropping, { world: createWorld() })).toThrow('without onDrop');
  });

  test('mirrorRoom rejects when the room ends before a sync, or is no room', async () => {
    const { town, enter } = await openRoom();
    const { room } = await enter({ isWatching: true });
    const mirroring = expect(mirrorRoom(room)).rejects.toMatchObject({ code: 'refused' });
    await town.disconnect();
    await mirroring;
    await expect(mirrorRoom(room)).rejects.toThrow('already been left');
    await expect(mirrorRoom(Promise.resolve(room))).rejects.toThrow('await the join');
    await expect(mirrorRoom(room, {})).rejects.toMatchObject({ path: ['earlier'] });
  });

  test('a bad option is named, and leaves the world as it was', async () => {
    const { town, world: running } = await openRoom();
    const world = createWorld();
    expect(() => bindRoom({}, { world })).toThrow(/room: must be a Colyseus room/);
    expect(() => bindRoom(town)).toThrow(/world: must be a world/);
    expect(() => bindRoom(town, { world: running })).toThrow(/already running/);
    expect(() => bindRoom(town, { world, keeper: createMemoryStore() })).toThrow(/keeper: must be/);
    expect(() => bindRoom(town, { world, reconectMs: 1 })).toThrow(/reconnectMs/);
    expect(() => bindRoom(town, { world, reconnectMs: Number.NaN })).toThrow(/reconnectMs/);
    expect(() => bindRoom(town, { world, limits: { burst: 0 } })).toThrow(/limits.burst/);
    expect(() => bindRoom(town, { world, heartbeatMs: -1 })).toThrow(/heartbeatMs/);
    expect(world.isRunning).toBe(false);
  });

  return { openRoom, eventually, keeperOn, running: () => ({ server, sdk }) };
}
