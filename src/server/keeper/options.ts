import { asyncScheduler, type SchedulerLike } from 'rxjs';
import { invalid, quote } from '../../../machines/engine/basics/error.js';
import { checkKeys, MAX_TIMER_MS } from '../common/option-checks.js';
import type { Store } from '../stores/store.js';

/** Options of `createKeeper`. */
export interface KeeperOptions {
  store: Store;
  /** How often every character is saved, which also renews its lease. Default: 3000. */
  saveEveryMs?: number;
  /**
   * How long an id stays reserved for a process that has stopped writing. At least twice `saveEveryMs`.
   * Default: 10 000, or three times `saveEveryMs` if that is more.
   */
  leaseMs?: number;
  /** How long a join waits for an id that is held, or for a failing store. Default: `leaseMs` + 2000. */
  waitMs?: number;
  /** The source of all timers, for tests. Default: RxJS's `asyncScheduler`. */
  scheduler?: SchedulerLike;
}

const KEYS = ['store', 'saveEveryMs', 'leaseMs', 'waitMs', 'scheduler'];

/** Gives `value` if it is a usable number of milliseconds. */
export function checkMs(name: string, value: number, min: number, why = ''): number {
  if (typeof value === 'number' && value >= min && value <= MAX_TIMER_MS) return value;
  throw invalid(
    'invalidArgument',
    [name],
    `expected milliseconds from ${min}${why} to ${MAX_TIMER_MS}, got ${quote(value)}`,
  );
}

/** Checks the options and fills in the defaults. */
export function resolveKeeperOptions(options: KeeperOptions): Required<KeeperOptions> {
  const store = options?.store;
  if (typeof store?.claim !== 'function' || typeof store.write !== 'function') {
    const got = store instanceof Promise ? 'a promise; await it first' : quote(store);
    throw invalid('invalidArgument', ['store'], `expected a store, got ${got}`);
  }
  checkKeys(options, KEYS);
  const saveEveryMs = checkMs('saveEveryMs', options.saveEveryMs ?? 3000, 1);
  const leaseMs = options.leaseMs ?? Math.max(10_000, 3 * saveEveryMs);
  checkMs('leaseMs', leaseMs, 2 * saveEveryMs, ' (twice saveEveryMs)');
  const waitMs = checkMs('waitMs', options.waitMs ?? Math.min(leaseMs + 2000, MAX_TIMER_MS), 0);
  const { scheduler = asyncScheduler } = options;
  if (typeof scheduler?.schedule !== 'function')
    throw invalid('invalidArgument', ['scheduler'], 'expected an RxJS scheduler');
  return { store, saveEveryMs, leaseMs, waitMs, scheduler };
}
