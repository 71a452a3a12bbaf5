import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createContext, runInContext } from 'node:vm';

/** What FiveM's msgpack gives JavaScript for a type that it has no decoder for. */
class ExtBuffer {
  constructor(
    readonly buffer: Uint8Array,
    readonly type: number,
  ) {}
}

/** A Lua `vector2`, `vector3` or `vector4`. Its bytes lie anywhere in the message, aligned or not. */
export function vector(...axes: number[]) {
  const message = new Uint8Array([0, ...new Uint8Array(new Float32Array(axes).buffer)]);
  return new ExtBuffer(message.subarray(1), 18 + axes.length);
}

/** A trip through msgpack, which has no `undefined`. A function's arguments and result make the trip too. */
function copy(value) {
  if (typeof value === 'function') return (...args) => copy(value(...copy(args)));
  if (typeof value !== 'object' || value === null || value instanceof ExtBuffer) return value ?? null;
  if (Array.isArray(value)) return Array.from(value, copy);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
}

/** FiveM's own limit on each client's events. */
const [EVENTS_PER_SECOND, EVENT_BURST] = [50, 200];

/**
 * A stand-in for the few functions of a FiveM server that the example calls, written from FiveM's scripting reference
 * and its JavaScript runtime. Lua's empty table is written `[]` here, as that is how it arrives.
 */
export function createFivem(script: string, { folder = 'examples/fivem', convars = {} } = {}) {
  /** What is on disk, and what a crash would lose. */
  const kvp = new Map();
  const unflushed = new Map();
  const identifiers = new Map();
  const bags = new Map();
  const clients = new Map();
  /** Each flush and each server event, in order. */
  const happened = [];
  const bagWrites = [];
  const sent = [];
  const dropped = [];
  const logged = [];
  const listeners = new Map();
  const stopped = new Set();
  const eventsLeft = new Map();
  let writesLeft = Infinity;
  let timerMs = 123_456;
  let resource = load();

  function flushKvp() {
    for (const [key, value] of unflushed) value === null ? kvp.delete(key) : kvp.set(key, value);
    unflushed.clear();
  }

  function writeKvp(key, value) {
    if (writesLeft-- > 0) return void unflushed.set(key, value);
    writesLeft = Infinity;
    flushKvp();
    throw new Error('crashed');
  }

  function load() {
    const [ticks, handlers, netEvents, exported] = [[], new Map(), new Set(), new Map()];
    const on = (name, handler) => handlers.set(name, [...(handlers.get(name) ?? []), handler]);
    const given = {
      ...{ Buffer, TextDecoder, URL, process: { env: {} }, require: createRequire(import.meta.url) },
      console: { log() {}, error: (message) => logged.push(message) },
      on,
      onNet(name, handler) {
        netEvents.add(name);
        on(name, handler);
      },
      emit(name, ...args) {
        happened.push({ name, args: copy(args) });
        listeners.get(name)?.(...copy(args));
      },
      emitNet(name, serverId, data) {
        sent.push({ name, serverId: Number(serverId), data: copy(data) });
        clients.get(Number(serverId))?.handlers.get(name)?.(copy(data));
      },
      exports: (name, handler) => exported.set(name, handler),
      setTick: (handler) => ticks.push(handler),
      getPlayers: () => [...identifiers.keys()].map(String),
      GetGameTimer: () => timerMs,
      GetConvar: (name, otherwise) => convars[name] ?? otherwise,
      GetCurrentResourceName: () => 'vitalchart',
      GetInvokingResource: () => 'police',
      GetResourceState: (name) => (stopped.has(name) ? 'stopped' : 'started'),
      GetResourcePath: () => folder,
      DoesPlayerExist: (serverId) => identifiers.has(Number(serverId)),
      GetPlayerIdentifierByType: (serverId, prefix) =>
        identifiers.get(Number(serverId))?.find((identifier) => identifier.startsWith(prefix)) ?? null,
      GetResourceKvpString: (key) => (unflushed.has(key) ? unflushed : kvp).get(key) ?? null,
      SetResourceKvpNoSync: writeKvp,
      DeleteResourceKvpNoSync: (key) => writeKvp(key, null),
      FlushResourceKvp() {
        flushKvp();
        happened.push({ name: 'flush' });
      },
      DropPlayer: (serverId, reason) => dropped.push([Number(serverId), reason]),
      Player: (serverId) => ({
        state: {
          set(key, value, isReplicated) {
            bagWrites.push(key);
            if (isReplicated) bags.get(Number(serverId))[key] = copy(value);
          },
        },
      }),
    };
    const globals = createContext({ ...given });
    runInContext('Date.now = () => 1e12 + GetGameTimer()', globals);
    runInContext(script, globals);
    const changedGlobals = Object.keys(globals).filter((name) => globals[name] !== given[name]);
    return { ticks, handlers, netEvents, exported, globals, changedGlobals };
  }

  /** The global `source` names the sender only while the handlers run. */
  function trigger(name, source, ...args) {
    resource.globals.source = source;
    for (const handler of resource.handlers.get(name) ?? []) handler(...args.map(copy));
    resource.globals.source = null;
  }

  function fromClient(serverId, name, data) {
    const left = eventsLeft.get(serverId) ?? EVENT_BURST;
    if (left < 1) return;
    eventsLeft.set(serverId, left - 1);
    if (resource.netEvents.has(name)) trigger(name, serverId, data);
  }

  return {
    kvp,
    bags,
    bagWrites,
    happened,
    sent,
    dropped,
    logged,
    fromClient,
    changedGlobals: resource.changedGlobals,
    netEvents: () => [...resource.netEvents],
    /** The arguments of each server event of that name. */
    events: (wanted) => happened.filter(({ name }) => name === wanted).map(({ args }) => args),
    call: (name, ...args) => copy(resource.exported.get(name)(...args.map(copy))),
    connect(serverId, ...itsIdentifiers) {
      identifiers.set(serverId, itsIdentifiers.filter(Boolean));
      bags.set(serverId, {});
      trigger('playerJoining', serverId);
    },
    disconnect(serverId) {
      trigger('playerDropped', serverId, 'Exiting');
      identifiers.delete(serverId);
    },
    startClient(serverId) {
      clients.set(
        serverId,
        createClient((name, data) => fromClient(serverId, name, data)),
      );
      return clients.get(serverId);
    },
    pass(ms, frameMs = 50) {
      for (let passedMs = 0; passedMs < ms; passedMs += frameMs) {
        timerMs += frameMs;
        for (const [serverId, left] of eventsLeft)
          eventsLeft.set(serverId, Math.min(EVENT_BURST, left + (EVENTS_PER_SECOND * frameMs) / 1000));
        for (const tick of resource.ticks) tick();
        for (const client of clients.values()) client.runFrame();
      }
    },
    stopOther(name, { isHeard = true } = {}) {
      stopped.add(name);
      if (isHeard) trigger('onResourceStop', '', name);
    },
    /** The process dies at a later write. The store's log keeps its order, so those before may have reached the disk. */
    crashAfterWrites(count) {
      writesLeft = count;
    },
    /** As another resource's `AddEventHandler`. */
    listen: (name, listener) => listeners.set(name, listener),
    restart({ isCrash = false } = {}) {
      if (isCrash) unflushed.clear();
      else trigger('onResourceStop', '', 'vitalchart');
      resource = load();
    },
  };
}

/** Runs the client script. `keys` are the controls that are held down, and `frame` is what the script did in the last frame. */
function createClient(emitNet) {
  const ticks = [];
  const client = {
    keys: [],
    isInVehicle: false,
    intents: [],
    frame: undefined,
    handlers: new Map(),
    runFrame() {
      client.frame = { disabled: [], mayFire: true };
      for (const tick of ticks) tick();
    },
  };
  const globals = {
    onNet: (name, handler) => client.handlers.set(name, handler),
    emitNet(name, data) {
      client.intents.push(copy(data));
      emitNet(name, data);
    },
    setTick: (handler) => ticks.push(handler),
    PlayerId: () => 0,
    PlayerPedId: () => 1,
    IsPedInAnyVehicle: () => client.isInVehicle,
    GetPedStealthMovement: () => false,
    GetDisabledControlNormal: (_, control) => (client.keys.includes(control) ? -1 : 0),
    IsDisabledControlPressed: (_, control) => client.keys.includes(control),
    DisableControlAction: (_, control) => client.frame.disabled.push(control),
    DisablePlayerFiring: () => Object.assign(client.frame, { mayFire: false }),
    SetPedMaxMoveBlendRatio: (_, maxBlend) => Object.assign(client.frame, { maxBlend }),
    SetPedMoveRateOverride: (_, rate) => Object.assign(client.frame, { rate }),
    RestorePlayerStamina() {},
  };
  runInContext(readFileSync('examples/fivem/client/main.js', 'utf8'), createContext(globals));
  return client;
}
