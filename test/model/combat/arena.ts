/** The model's world: its characters, and the order in which they hear from each other. */
import { obey } from './commands.js';
import { complete } from './deeds.js';
import { endDoses } from './doses.js';
import { Fighter } from './fighter.js';
import { change } from './reactions.js';
import { type Command, IDS, type Rules } from './rules.js';
import { passTime, tick } from './tick.js';

/** Reactions that may never end. Where the library cuts them off is not modelled. */
export class Runaway extends Error {}

type Job = () => unknown;

export class Arena {
  readonly fighters: Fighter[] = [];
  serial = 0;
  private afterQueue: Job[] = [];
  private mail: Job[] = [];
  private targetDo?: Job;
  private entries = 0;

  constructor(readonly rules: Rules) {}

  get = (id: string | null) => this.fighters.find((each) => each.id === id);
  /** A delivery. */
  post = (job: Job) => this.mail.push(job);

  /** A delivery that comes after those of the sender's queue. */
  postLast = (job: Job) => this.afterQueue.push(job);

  /** A `target.do`, which lets the commands that its actor sends go first. */
  postDo(job: Job) {
    this.targetDo = job;
    this.post(job);
  }

  postCommand(job: Job) {
    const { targetDo } = this;
    this.mail = [...this.mail.filter((each) => each !== targetDo), job, ...(targetDo ? [targetDo] : [])];
  }

  /** Takes a job out of the mail if it is the next. */
  takeIfNext = (job: Job) => this.mail[0] === job && !!this.mail.shift();

  count() {
    if (++this.entries > 150) throw new Runaway();
  }

  dropOrphans(me: Fighter, by: string) {
    if (this.get(by)?.life !== 'dead') return;
    const orphans = me.doses.filter((dose) => dose.by === by && this.rules.effects[dose.effect].endsWithCaster);
    if (orphans.length > 0) change(me, () => endDoses(me, orphans, 'gone'));
  }

  private runQueues() {
    for (const { queue } of this.fighters) while (queue.length > 0) queue.shift()?.();
    this.targetDo = undefined;
    this.mail.push(...this.afterQueue.splice(0));
  }

  private settle() {
    this.runQueues();
    while (this.mail.length > 0) {
      this.mail.shift()?.();
      this.runQueues();
    }
    this.entries = 0;
  }

  spawn(id: string, stats: Record<string, number>) {
    const me = new Fighter(id, this);
    this.fighters.push(me);
    this.fighters.sort((a, b) => IDS.indexOf(a.id) - IDS.indexOf(b.id));
    Object.assign(me.bases, stats);
    change(me, () => me.fill(), false, []);
    this.settle();
  }

  send(me: Fighter, command: Command) {
    const verdict = obey(me, command);
    this.settle();
    return verdict;
  }

  tick() {
    for (const me of this.fighters) passTime(me);
    for (const me of this.fighters) {
      change(me, (now) => tick(me, now));
      this.runQueues();
    }
    this.settle();
    for (const me of this.fighters) {
      const link = me.doing;
      if (link && link.until <= me.age) change(me, (now) => complete(link, now));
      this.settle();
    }
  }
}
