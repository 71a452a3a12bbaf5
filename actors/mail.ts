/** What characters do to each other. It waits until no step is under way, since in a tick the other may not have had its own yet. */

import { quote, VitalchartError } from '../machines/engine/basics/error.js';
import type { Notice, StepResult } from '../machines/engine/host.js';
import type { State } from '../machines/engine/state.js';
import { interruption, isReadyToComplete } from '../machines/systems/activities/progress.js';

/** What the mail needs of a character. */
export interface Recipient {
  readonly id: string;
  readonly state: State;
  /** Gives false if the step failed, and so changed nothing. */
  notify(notice: Notice): boolean;
}

/** Activities that one character may complete or hear of in one delivery. More means that reactions keep beginning them. */
const MAX_NEWS = 1000;

export class Mail {
  readonly #members: ReadonlyMap<string, Recipient>;
  readonly #report: (error: VitalchartError) => void;
  #notices: [to: string, notice: Notice][] = [];
  /** Those whose activity's time is up. */
  #ready: string[] = [];

  constructor(members: ReadonlyMap<string, Recipient>, report: (error: VitalchartError) => void) {
    this.#members = members;
    this.#report = report;
  }

  /** Takes what a character's last step has for others. */
  collect({ id, state }: Recipient, { letters }: StepResult): void {
    for (const { to, notice } of letters) this.post(to, notice);
    if (isReadyToComplete(state)) this.#ready.push(id);
  }

  post(to: string, notice: Notice): void {
    this.#notices.push([to, notice]);
  }

  get isEmpty(): boolean {
    return this.#notices.length + this.#ready.length === 0;
  }

  /** Notices go first, so that an interruption wins. Then activities complete one by one, in the order of their actors' ids. */
  deliver(): void {
    const counts = new Map<string, number>();
    const isRunaway = (id: string): boolean => {
      const count = (counts.get(id) ?? 0) + 1;
      counts.set(id, count);
      if (count === MAX_NEWS)
        this.#report(new VitalchartError('invalidRules', `Reactions keep beginning activities for ${quote(id)}`));
      return count >= MAX_NEWS;
    };
    const deliverNotices = (): void => {
      // The list grows as it is read.
      for (const [to, notice] of this.#notices) {
        const isDone = this.#members
          .get(to)
          ?.notify(notice.type === 'news' ? { ...notice, isQuiet: isRunaway(to) } : notice);
        if (isDone === false && notice.type === 'news' && notice.news.event === 'begun')
          this.post(notice.news.actor, { type: 'news', news: { ...notice.news, ...interruption('error', 'target') } });
      }
      this.#notices = [];
    };
    deliverNotices();
    while (this.#ready.length > 0) {
      const ids = [...new Set(this.#ready)].sort();
      this.#ready = [];
      for (const id of ids) {
        const member = this.#members.get(id);
        // One that is not completed now is due again at the next tick.
        if (member && isReadyToComplete(member.state) && !isRunaway(id)) member.notify({ type: 'activityDue' });
        deliverNotices();
      }
    }
  }
}
