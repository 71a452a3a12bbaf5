import { onTestFinished } from 'vitest';
import { createWorld } from '../../src/index.js';
import { createKeeper, createMemoryStore } from '../../src/server/index.js';

export const FORBIDDEN = { ok: false, vetoes: [{ source: 'request', reason: 'forbidden' }] };
export const ALL_IN_REACH = { name: 'near', gates: { hide() {}, begin() {} } };
export const begin = (activity, target?) => ({ type: 'begin', activity, ...(target && { target }) });

/** A world with a locker, in which players can do things to each other. */
export function createPrecinct() {
  const activities = {
    pray: { intent: true, duration: '1s' },
    aid: { intent: true, duration: '1s', target: { requires: 'health < 100' } },
    cuff: { intent: true, duration: 0, target: { do: [{ type: 'tie', duration: 0 }] } },
    jail: { intent: true, duration: '2s', target: { requires: ['tied'], do: [{ type: 'arrest' }] } },
    escort: { intent: true, target: {} },
    dance: { intent: true, target: { mayCancel: true } },
  };
  const actions = { tend: { target: {}, requires: 'other.health < 100' } };
  const world = createWorld({ seed: 1, rules: { actions, activities }, profiles: { inmate: { activities } } });
  world.spots.add({ id: 'locker', kind: 'locker', slots: 1 });
  world.spots.add({ id: 'crate', kind: 'cover' });
  return world;
}

/** A keeper whose writes wait from `stall()` until `resume()`. */
export function createStallingKeeper() {
  const store = createMemoryStore();
  let stalled: Promise<void> | undefined;
  let resume = () => {};
  const write = async (...args) => {
    await stalled;
    return store.write(...args);
  };
  const keeper = createKeeper({ store: { ...store, write } });
  onTestFinished(() => keeper.close());
  function stall() {
    stalled = new Promise((resolve) => (resume = resolve));
    onTestFinished(resume);
  }
  return { keeper, store, stall, resume: () => resume() };
}
