/** What the queue keeps on each member, so that moving one costs no search. */
export interface Queued {
  /** Infinity if it is not in the queue. */
  dueAt: number;
  place: number;
}

/** Members by the time at which they are next due, as a binary heap. */
export class DueQueue<T extends Queued> {
  readonly #heap: T[] = [];

  /** The earliest time at which anyone is due, or Infinity. */
  get next(): number {
    return this.#timeAt(0);
  }

  /** Moves a member to a time. Infinity takes it out. */
  put(member: T, dueAt: number): void {
    if (member.dueAt === dueAt) return;
    const place = member.dueAt === Infinity ? this.#heap.length : member.place;
    member.dueAt = dueAt;
    // The last member fills the place of one that leaves.
    const moved = dueAt === Infinity ? (this.#heap.pop() as T) : member;
    if (moved.dueAt < Infinity) this.#sift(moved, place);
  }

  /** Takes out everyone who is due at exactly this time. Nobody may be due earlier. */
  take(time: number): T[] {
    const due: T[] = [];
    for (let first = this.#heap[0]; first?.dueAt === time; first = this.#heap[0]) {
      due.push(first);
      this.put(first, Infinity);
    }
    return due;
  }

  /** Moves a member up or down from a place to where it belongs. */
  #sift(member: T, from: number): void {
    let place = from;
    for (;;) {
      const parent = (place - 1) >> 1;
      const left = 2 * place + 1;
      const child = this.#timeAt(left + 1) < this.#timeAt(left) ? left + 1 : left;
      const rises = place > 0 && member.dueAt < this.#timeAt(parent);
      if (!rises && member.dueAt <= this.#timeAt(child)) break;
      const next = rises ? parent : child;
      this.#set(place, this.#heap[next] as T);
      place = next;
    }
    this.#set(place, member);
  }

  #timeAt(place: number): number {
    return this.#heap[place]?.dueAt ?? Infinity;
  }

  #set(place: number, member: T): void {
    this.#heap[place] = member;
    member.place = place;
  }
}
