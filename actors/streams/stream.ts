import {
  Observable,
  type Observer,
  type Operator,
  Subject,
  Subscriber,
  type Subscription,
  type TeardownLogic,
} from 'rxjs';

type Report = (error: unknown) => void;

/** Calls a listener so that neither a throw nor a rejected promise gets out. */
export function guarded<Args extends unknown[]>(
  listener: (...args: Args) => unknown,
  report: Report,
): (...args: Args) => void {
  return (...args) => {
    try {
      const result = listener(...args);
      if (result instanceof Promise) result.catch(report);
    } catch (error) {
      report(error);
    }
  };
}

/** RxJS rethrows a subscriber's error from a timer, which ends the process. This reports it, also through `pipe`. */
export class SafeObservable<T> extends Observable<T> {
  readonly #report: Report;

  constructor(report: Report, subscribe?: (subscriber: Subscriber<T>) => TeardownLogic) {
    super(subscribe);
    this.#report = report;
  }

  override lift<R>(operator?: Operator<T, R>): Observable<R> {
    const lifted = new SafeObservable<R>(this.#report);
    lifted.source = this;
    lifted.operator = operator;
    return lifted;
  }

  override subscribe(
    first?: Partial<Observer<T>> | ((value: T) => void) | null,
    error?: ((error: unknown) => void) | null,
    complete?: (() => void) | null,
  ): Subscription {
    if (first instanceof Subscriber) return super.subscribe(first);
    const observer = typeof first === 'object' && first !== null ? first : { next: first, error, complete };
    const report = this.#report;
    return super.subscribe({
      next: guarded((value: T) => observer.next?.(value), report),
      error: guarded((cause: unknown) => (observer.error ? observer.error(cause) : report(cause)), report),
      complete: guarded(() => observer.complete?.(), report),
    });
  }
}

/** A stream, with the end that writes to it kept apart from the end that users get. */
export class Stream<T> {
  readonly subject: Subject<T> = new Subject();
  readonly observable: Observable<T>;

  constructor(report: Report) {
    this.observable = new SafeObservable<T>(report, (subscriber) => this.subject.subscribe(subscriber));
  }

  get hasListeners(): boolean {
    return this.subject.observed;
  }
}
