import { distinctUntilChanged, interval, map, type SchedulerLike, type Subscription, startWith, switchMap } from 'rxjs';
import { VitalchartError } from '../machines/engine/basics/error.js';
import type { WorldRuntime } from './world-runtime.js';

/** After a longer stall, the rest is dropped: nobody should starve because the server hung. */
const MAX_CATCH_UP_MS = 5000;

/** Drives a runtime from an RxJS interval. It follows elapsed time, because intervals fire late. */
export function runLoop(runtime: WorldRuntime, scheduler: SchedulerLike, timeScale: () => number): Subscription {
  let last = scheduler.now();
  const catchUp = (): void => {
    if (runtime.isAdvancing || runtime.outbox.isDelivering || runtime.outbox.isHeld) return;
    const now = scheduler.now();
    // A clock that was set back counts as no time.
    const elapsed = Math.max(0, now - last);
    last = now;
    if (elapsed === 0 || timeScale() === 0) return;
    runtime.advance(Math.min(elapsed, MAX_CATCH_UP_MS) * timeScale());
    if (elapsed <= MAX_CATCH_UP_MS) return;
    const droppedMs = elapsed - MAX_CATCH_UP_MS;
    const error = new VitalchartError('stalled', `The loop stalled for ${elapsed} ms: ${droppedMs} ms were dropped`);
    runtime.outbox.report(Object.assign(error, { droppedMs }));
  };
  const subscription = runtime.retunes.subject
    .pipe(
      map(({ tick }) => tick),
      startWith(runtime.tick),
      distinctUntilChanged(),
      switchMap((tick) => interval(tick, scheduler)),
    )
    .subscribe(catchUp);
  runtime.catchUp = catchUp;
  subscription.add(() => {
    runtime.catchUp = undefined;
  });
  return subscription;
}
