/** What the queue keeps on each member, so that moving one costs no search. */
export interface Queued {
  /** The time of the bucket that it is in, or Infinity. */
  dueAt: number;
  place: number;
}

/**
 * Members by the time at which they are next due: a bucket for each time, and a heap of the times. A heap of the members
 * would be shorter, but reads many of them at each move, which slows a busy world.
 */
export class DueQueue<T extends Queued> {
  readonly #buckets = new Map<number, T[]>();
  #heap: number[] = [];
  #size = 0;

  /** The earliest time at which anyone is due, or Infinity. */
  get next(): number {
    while (this.#heap.length > 0 && this.#buckets.get(this.#heap[0] as number)?.length === 0) this.#pop();
    return this.#heap[0] ?? Infinity;
  }

  /** Moves a member to a time. Infinity takes it out. */
  put(member: T, dueAt: number): void {
    if (member.dueAt === dueAt) return;
    this.#takeOut(member);
    if (dueAt === Infinity) return;
    let bucket = this.#buckets.get(dueAt);
    if (!bucket) {
      if (this.#buckets.size > 2 * this.#size + 1024) this.#dropEmptyBuckets();
      bucket = [];
      this.#buckets.set(dueAt, bucket);
      this.#push(dueAt);
    }
    member.dueAt = dueAt;
    member.place = bucket.push(member) - 1;
    this.#size++;
  }

  /** Takes out everyone who is due at exactly this time. Nobody may be due earlier. */
  take(time: number): T[] {
    if (this.next !== time) return [];
    const bucket = this.#buckets.get(time) as T[];
    this.#pop();
    this.#size -= bucket.length;
    for (const member of bucket) member.dueAt = Infinity;
    return bucket;
  }

  #takeOut(member: T): void {
    if (member.dueAt === Infinity) return;
    const bucket = this.#buckets.get(member.dueAt) as T[];
    const last = bucket.pop() as T;
    if (last !== member) {
      bucket[member.place] = last;
      last.place = member.place;
    }
    member.dueAt = Infinity;
    this.#size--;
  }

  #dropEmptyBuckets(): void {
    for (const [time, bucket] of this.#buckets) if (bucket.length === 0) this.#buckets.delete(time);
    // A sorted array is a heap.
    this.#heap = [...this.#buckets.keys()].sort((a, b) => a - b);
  }

  #push(time: number): void {
    const heap = this.#heap;
    let index = heap.length;
    for (; index > 0 && (heap[(index - 1) >> 1] as number) > time; index = (index - 1) >> 1) {
      heap[index] = heap[(index - 1) >> 1] as number;
    }
    heap[index] = time;
  }

  #pop(): void {
    const heap = this.#heap;
    this.#buckets.delete(heap[0] as number);
    const last = heap.pop() as number;
    if (heap.length === 0) return;
    let index = 0;
    for (let child = 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && (heap[child + 1] as number) < (heap[child] as number)) child++;
      if (last <= (heap[child] as number)) break;
      heap[index] = heap[child] as number;
      index = child;
    }
    heap[index] = last;
  }
}
