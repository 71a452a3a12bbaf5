import { type SchedulerAction, type SchedulerLike, Subscription } from 'rxjs';

/** As much of a Colyseus room's clock as is used. */
export interface RoomClock {
  readonly elapsedTime: number;
  setInterval(handler: () => void, ms: number): { clear(): void };
}

/**
 * A scheduler for `world.run` that reads a room's clock and runs its work at every tick of that clock, whatever the
 * delay. Running early is harmless, since the loop reads the time. Running late would miss the room's next patch.
 */
export function everyClockTick(clock: RoomClock): SchedulerLike {
  return {
    now: () => clock.elapsedTime,
    schedule<T>(work: (this: SchedulerAction<T>, state?: T) => void, _delay?: number, first?: T): Subscription {
      let next: { state: T | undefined } | undefined = { state: first };
      const timer = clock.setInterval(() => {
        const due = next;
        next = undefined;
        if (due) work.call(action, due.state);
      }, 0);
      const action: SchedulerAction<T> = Object.assign(new Subscription(() => timer.clear()), {
        schedule(state?: T): Subscription {
          next = { state };
          return action;
        },
      });
      return action;
    },
  };
}
