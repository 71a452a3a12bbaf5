import { createContext, runInContext } from 'node:vm';

const copy = (value) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));

/**
 * A stand-in for the few functions of a FiveM server that the example calls, written from FiveM's scripting reference.
 * Values that cross its border are copied, as FiveM serialises them.
 */
export function createFivem(script: string) {
  const kvp = new Map();
  const licenses = new Map();
  const bags = new Map();
  const bagWrites = [];
  const sent = [];
  const dropped = [];
  const logged = [];
  let timerMs = 123_456;
  let resource = load();

  function load() {
    const [ticks, handlers, netEvents, exported] = [[], new Map(), new Set(), new Map()];
    const on = (name, handler) => handlers.set(name, [...(handlers.get(name) ?? []), handler]);
    const globals = createContext({
      console: { log() {}, error: (message) => logged.push(message) },
      on,
      onNet(name, handler) {
        netEvents.add(name);
        on(name, handler);
      },
      emitNet: (name, serverId, data) => sent.push({ name, serverId: Number(serverId), data: copy(data) }),
      exports: (name, handler) => exported.set(name, handler),
      setTick: (handler) => ticks.push(handler),
      getPlayers: () => [...licenses.keys()].map(String),
      GetGameTimer: () => timerMs,
      GetCurrentResourceName: () => 'vitalchart',
      GetPlayerIdentifierByType: (serverId, type) => (type === 'license' && licenses.get(Number(serverId))) || null,
      GetResourceKvpString: (key) => kvp.get(key) ?? null,
      SetResourceKvp: (key, value) => void kvp.set(key, value),
      DropPlayer: (serverId, reason) => dropped.push([Number(serverId), reason]),
      Player: (serverId) => ({
        state: {
          set(key, value, isReplicated) {
            bagWrites.push(key);
            if (isReplicated) bags.get(Number(serverId))[key] = copy(value);
          },
        },
      }),
    });
    runInContext(script, globals);
    return { ticks, handlers, netEvents, exported, globals };
  }

  /** The global `source` names the sender only while the handlers run. */
  function trigger(name, source, ...args) {
    resource.globals.source = source;
    for (const handler of resource.handlers.get(name) ?? []) handler(...args.map(copy));
    resource.globals.source = null;
  }

  return {
    kvp,
    bags,
    bagWrites,
    sent,
    dropped,
    logged,
    netEvents: () => [...resource.netEvents],
    call: (name, ...args) => copy(resource.exported.get(name)(...args.map(copy))),
    connect(serverId, license) {
      licenses.set(serverId, license);
      bags.set(serverId, {});
      trigger('playerJoining', serverId);
    },
    disconnect(serverId) {
      trigger('playerDropped', serverId, 'Exiting');
      licenses.delete(serverId);
    },
    fromClient(serverId, name, data) {
      if (resource.netEvents.has(name)) trigger(name, serverId, data);
    },
    pass(ms, frameMs = 50) {
      for (let passedMs = 0; passedMs < ms; passedMs += frameMs) {
        timerMs += frameMs;
        for (const tick of resource.ticks) tick();
      }
    },
    restart({ isCrash = false } = {}) {
      if (!isCrash) trigger('onResourceStop', '', 'vitalchart');
      resource = load();
    },
  };
}
