/** What characters do to each other. It waits until no step is under way, since in a tick the other may not have had its own yet. */

import { quote, VitalchartError } from '../machines/engine/basics/error.js';
import type { Letter, Notice, StepResult } from '../machines/engine/host.js';
import type { State } from '../machines/engine/state.js';
import { MAX_CHAIN } from '../machines/engine/stepping/follow-up.js';
import { interruption, isReadyToComplete } from '../machines/systems/activities/progress.js';
import { Casters } from './casters.js';

/** What the mail needs of a character. */
export interface Recipient {
  readonly id: string;
  readonly state: State;
  /** Gives false if the step failed, and so changed nothing. */
  notify(notice: Notice): boolean;
}

/** Activities that one character may complete, or hear of from one actor, in one round. More means that reactions keep beginning them. */
const MAX_NEWS = 1000;
/** The letters and commands that may follow from one step. They can branch, so a limit on the length of a chain is not enough. */
const MAX_FAMILY = 10_000;

interface Waiting extends Letter {
  /** The letter that set it off, and how many there were before that. */
  readonly parent: Waiting | undefined;
  readonly depth: number;
  readonly family: Family;
}

/** Shared by all the letters that follow from one command or tick. */
interface Family {
  size: number;
}

export class Mail {
  readonly #members: ReadonlyMap<string, Recipient>;
  readonly #report: (error: VitalchartError) => void;
  readonly #casters = new Casters();
  #letters: Waiting[] = [];
  /** The one that is being delivered. */
  #current: Waiting | undefined;
  /** Only the first runaway of a round is reported. */
  #hasCutOff = false;
  /** Those whose activity's time is up, each with the letter that led to that, if one did. */
  #ready = new Map<string, Waiting | undefined>();

  constructor(members: ReadonlyMap<string, Recipient>, report: (error: VitalchartError) => void) {
    this.#members = members;
    this.#report = report;
  }

  /** Takes what a character's last step has for others. */
  collect({ id, state }: Recipient, { letters, cues, followUps }: StepResult): void {
    if (this.#current) this.#current.family.size += followUps.length;
    if (letters.length > 0) {
      const family = this.#current?.family ?? { size: 0 };
      for (const { to, notice } of letters.length > 1 ? withDoLast(letters) : letters)
        this.#postFrom(id, to, notice, family);
    }
    this.#casters.update(id, state);
    if (!this.#casters.isEmpty && cues.some(({ type }) => type === 'died')) this.#endDosesOf(id);
    if (isReadyToComplete(state)) this.#ready.set(id, this.#current);
  }

  /** Call once the character is out of the world. */
  forget(id: string): void {
    this.#casters.update(id, undefined);
    this.#endDosesOf(id);
  }

  #endDosesOf(caster: string): void {
    for (const id of this.#casters.bearersOf(caster))
      this.#postFrom(caster, id, { type: 'delivery', delivery: { gone: caster } });
  }

  #postFrom(sender: string, to: string, notice: Notice, family?: Family): void {
    this.post(to, to === sender && notice.type === 'delivery' ? { ...notice, isOwn: true } : notice, family);
  }

  post(to: string, notice: Notice, family = this.#current?.family ?? { size: 0 }): void {
    const parent = this.#current;
    family.size++;
    this.#letters.push({ to, notice, parent, depth: parent ? parent.depth + 1 : 0, family });
  }

  get isEmpty(): boolean {
    return this.#letters.length + this.#ready.size === 0;
  }

  /** Notices go first, so that an interruption wins. Then activities complete one by one, in the order of their actors' ids. */
  deliver(): void {
    this.#hasCutOff = false;
    const counts = new Map<string, number>();
    const isRunaway = (id: string, actor = id): boolean => {
      const key = JSON.stringify([id, actor]);
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      if (count === MAX_NEWS)
        this.#report(new VitalchartError('invalidRules', `Reactions keep beginning activities for ${quote(id)}`));
      return count >= MAX_NEWS;
    };
    const deliverNotices = (): void => {
      // The list grows as it is read.
      for (const letter of this.#letters) {
        const { to, notice } = letter;
        if (this.#isCutOff(letter)) continue;
        this.#current = letter;
        const isDone = this.#members
          .get(to)
          ?.notify(notice.type === 'news' ? { ...notice, isQuiet: isRunaway(to, notice.news.actor) } : notice);
        if (isDone === false && notice.type === 'news' && notice.news.event === 'begun')
          this.post(notice.news.actor, { type: 'news', news: { ...notice.news, ...interruption('error', 'target') } });
      }
      this.#letters = [];
      this.#current = undefined;
    };
    deliverNotices();
    while (this.#ready.size > 0) {
      const ready = this.#ready;
      this.#ready = new Map();
      for (const id of [...ready.keys()].sort()) {
        this.#current = ready.get(id);
        const member = this.#members.get(id);
        // One that is not completed now is due again at the next tick.
        if (member && isReadyToComplete(member.state) && !isRunaway(id)) member.notify({ type: 'activityDue' });
        deliverNotices();
      }
    }
  }

  /** The end of an activity or of a caster always arrives, or something would outlive it. */
  #isCutOff(letter: Waiting): boolean {
    const { to, notice, depth, family } = letter;
    if (notice.type !== 'delivery' || notice.delivery.gone || (depth < MAX_CHAIN && family.size < MAX_FAMILY))
      return false;
    if (this.#hasCutOff) return true;
    this.#hasCutOff = true;
    const [ids, reactions] = [new Set([to]), new Set<string>()];
    for (let each: Waiting | undefined = letter, left = 20; each && left > 0; each = each.parent, left--) {
      ids.add(each.to);
      if (each.notice.type === 'delivery' && each.notice.delivery.reaction)
        reactions.add(each.notice.delivery.reaction);
    }
    const culprits = reactions.size > 0 ? `: ${[...reactions].sort().join(' and ')}` : '';
    const problem = `Reactions of ${[...ids].sort().map(quote).join(' and ')} feed each other${culprits}. The chain was cut off`;
    this.#report(new VitalchartError('invalidRules', problem));
    return true;
  }
}

/**
 * A `target.do` comes after the commands that its actor sends. The news that an activity is complete still goes before
 * them, or a killing blow would interrupt the activity that dealt it.
 */
function withDoLast(letters: readonly Letter[]): readonly Letter[] {
  const last = letters.findLastIndex(({ notice }) => notice.type === 'delivery' && notice.delivery.command);
  const later: Letter[] = [];
  const first = letters.slice(0, last + 1).flatMap((letter): Letter | never[] => {
    const { to, notice } = letter;
    if (notice.type === 'delivery' && notice.delivery.do) {
      later.push(letter);
      return [];
    }
    if (notice.type !== 'news' || notice.news.event !== 'completed') return letter;
    const { activity: name, actor: by } = notice.news;
    later.push({ to, notice: { type: 'delivery', delivery: { do: { of: 'activities', name, by } } } });
    return { to, notice: { ...notice, news: { ...notice.news, doLater: true } } };
  });
  return [...first, ...later, ...letters.slice(last + 1)];
}
