/** Which characters must be saved together, because the save of one alone would hold half of a change. */
export interface SaveGroups<Member> {
  /**
   * Notes a change in this turn of the event loop. A turn joins all who changed in it, unless every change was
   * `isSolo`: what each does unaware of the others, such as walking or growing hungry.
   */
  changed(member: Member, isSolo: boolean): void;
  join(members: Iterable<Member>): void;
  /** Dissolves the group of `member`, and gives it. If it is then not written, it must be joined again. */
  take(member: Member): Member[];
}

/** Runs `work` once the present callback and all the promise callbacks that follow from it have run. */
export function afterTurn(work: () => void): void {
  queueMicrotask(() => process.nextTick(work));
}

/** `partnersOf` gives those who belong to a member's group for as long as it says so, written or not. */
export function createSaveGroups<Member>(partnersOf: (member: Member) => Member[]): SaveGroups<Member> {
  const groups = new Map<Member, Set<Member>>();
  const turn = new Set<Member>();
  let isShared = false;

  function endTurn(): void {
    if (isShared) join(turn);
    turn.clear();
    isShared = false;
  }

  function join(members: Iterable<Member>): void {
    let joined = new Set<Member>();
    for (const member of members) {
      let other = groups.get(member) ?? new Set([member]);
      if (other === joined) continue;
      groups.set(member, other);
      // The smaller moves, so that joining a crowd is cheap.
      if (other.size > joined.size) [joined, other] = [other, joined];
      for (const moved of other) groups.set(moved, joined.add(moved));
    }
  }

  return {
    changed(member, isSolo) {
      if (turn.size === 0) afterTurn(endTurn);
      turn.add(member);
      isShared ||= !isSolo;
    },

    join,

    take(member) {
      endTurn();
      const taken = new Set([member]);
      // The set grows as it is read.
      for (const each of taken) {
        for (const other of [...(groups.get(each) ?? []), ...partnersOf(each)]) {
          groups.delete(other);
          taken.add(other);
        }
      }
      return [...taken];
    },
  };
}
