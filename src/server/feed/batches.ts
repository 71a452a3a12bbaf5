import type { SchedulerLike } from 'rxjs';

/** A write to a socket takes tens of microseconds, so this many hold up the server for a millisecond or two. */
const BATCH = 32;

/** Works on the first few items now and on the rest in later turns, so that players are answered in between. */
export function inBatches<T>(items: Iterable<T>, work: (item: T) => void, scheduler: SchedulerLike): void {
  const waiting = [...items];
  const next = (from: number): void => {
    if (from + BATCH < waiting.length) scheduler.schedule(() => next(from + BATCH));
    for (const item of waiting.slice(from, from + BATCH)) work(item);
  };
  next(0);
}
