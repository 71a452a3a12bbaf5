import { Subscription } from 'rxjs';
import type { AnyTransitionDefinition } from 'xstate';
import type { Character } from '../actors/character.js';
import { runtimeOf } from '../actors/character-handle.js';
import { type Journal, startJournal } from '../actors/journal/journal.js';
import type { World } from '../actors/world.js';
import { NONE } from '../machines/engine/basics/entries.js';
import { conditionText } from '../machines/engine/formulas/conditions.js';
import type { StepResult } from '../machines/engine/host.js';
import type { MachineEvent } from '../machines/machine/machine.js';
import { COMMANDS } from '../machines/schema/command-table.js';
import type { CheckedCommand, CommandType } from '../machines/types/commands.js';
import type { Cue } from '../machines/types/cues.js';
import { describeTransition, regionOf } from './chart/describe.js';
import { followHits } from './hits.js';
import type { ActiveModifier, Entry, Happening, Reply, WatchUpdate } from './protocol.js';
import { setupOf } from './setup.js';
import { stateOf } from './state-of.js';
import { answersOf } from './why-not.js';

/** The most that waits for one page. */
const MAX_ENTRIES = 1000;
const JOURNAL_LIMIT = 2000;
/** The latest entry of each of these kinds describes the present. */
const LASTING: readonly Entry['kind'][] = ['setup', 'forecast', 'answers'];
/** The entry of a hit lists these, so they get no entries of their own. */
const CUES_OF_HITS: readonly Cue['type'][] = ['damaged', 'shielded', 'dealt'];

/** Shared by all watches, so that steps stay in order when a page reconnects. */
let lastStep = 0;

/**
 * Collects what happens to one id, through despawns and relogs, until the page takes it. It reads the character as each
 * step ends, since listeners hear only after several. Its entries then wait in the world's outbox, which keeps them in order.
 */
export class Watch {
  /** Whom "Why not?" aims at, if the page has chosen. */
  target: string | undefined;
  readonly #world: World;
  readonly #id: string;
  readonly #arrivals: Subscription;
  #character: Character | undefined;
  #feeds = new Subscription();
  #entries: Entry[] = [];
  readonly #present = new Map<Entry['kind'], Entry>();
  /** The step that is running or ran last, and the one that the outbox has got to. */
  #step = ++lastStep;
  #heardStep = this.#step;
  /** Of its latest stay in the world. */
  #journal: Journal | undefined;
  /** The steps of the latest commands, which the journal may have. */
  #commandSteps: number[] = [];
  /** Whom it last aimed at, hit, or was hit by. */
  #opponent: string | undefined;
  #age = 0;
  #askedAt = 0;
  #sentAnswers = '';
  #sentFrame = '';

  constructor(world: World, id: string) {
    this.#world = world;
    this.#id = id;
    this.#arrivals = world.spawns$.subscribe((character) => {
      if (character.id === id) this.#follow(character, true);
    });
    const character = world.get(id);
    if (character) this.#follow(character, false);
  }

  /** Everything since the last call. */
  take(): WatchUpdate {
    if (this.#character) runtimeOf(this.#character).world.catchUp?.();
    const character = this.#character;
    if (character) {
      // A plugin can change its mind, and a cooldown end, with no event that we could hear.
      this.#ask(character);
      runtimeOf(character).world.outbox.deliver();
    }
    return { id: this.#id, isPresent: !!character, age: character?.age ?? this.#age, entries: this.#entries.splice(0) };
  }

  exportJournal(): Pick<Reply, 'scenario' | 'fromStep'> | undefined {
    const scenario = this.#journal?.scenario();
    if (!scenario) return undefined;
    const count = scenario.steps.filter((step) => 'send' in step || 'request' in step).length;
    return { scenario, fromStep: count === 0 ? this.#step + 1 : this.#commandSteps.at(-count) };
  }

  end(): void {
    this.#arrivals.unsubscribe();
    this.#feeds.unsubscribe();
  }

  #follow(character: Character, hasArrived: boolean): void {
    this.#feeds.unsubscribe();
    const feeds = new Subscription();
    const runtime = runtimeOf(character);
    const journal = startJournal(character, { limit: JOURNAL_LIMIT });
    this.#feeds = feeds;
    this.#character = character;
    this.#journal = journal;
    this.#sentAnswers = this.#sentFrame = '';
    this.#present.clear();
    this.#step = this.#heardStep = ++lastStep;
    feeds.add(() => journal.stop());
    // These go ahead of the cues of its arrival, which are in the outbox already.
    const pushNow = (happening: Happening): void => this.#push(character.age, happening);
    if (hasArrived) pushNow({ kind: 'arrived' });
    pushNow({ kind: 'setup', setup: setupOf(character) });
    this.#capture(character, pushNow);
    this.#ask(character, pushNow);
    this.#followSteps(character);
    feeds.add(
      followHits(runtime, (hit) => {
        const other = hit.victim === this.#id ? hit.by : hit.victim;
        if (other !== null && other !== this.#id) this.#opponent = other;
        pushNow({ kind: 'hit', hit });
      }),
    );
    feeds.add(
      character.cues$.subscribe({
        complete: () => {
          this.#age = character.age;
          this.#heardStep = this.#step = ++lastStep;
          pushNow({ kind: 'left' });
          this.#character = undefined;
          this.#feeds.unsubscribe();
        },
      }),
    );
  }

  #followSteps(character: Character): void {
    const runtime = runtimeOf(character);
    /** Transitions whose `changed` cue is still to come. */
    const unannounced: AnyTransitionDefinition[] = [];
    const stepped = new WeakSet<object>();
    let origin: 'send' | 'request';
    const before = (_: MachineEvent, sentAs: typeof origin): void => {
      origin = sentAs;
      const step = ++lastStep;
      this.#step = step;
      runtime.world.outbox.post(() => {
        this.#heardStep = step;
      });
    };
    const after = (event: MachineEvent, { verdict, followUps: reactions, cues }: StepResult): void => {
      if (verdict && COMMANDS.has(event.type as CommandType)) {
        const command = event as CheckedCommand & { target?: string };
        stepped.add(command);
        this.#post(character, { kind: 'command', origin, phase: 'start', command, verdict, reactions });
        if (this.#commandSteps.push(this.#step) > JOURNAL_LIMIT) this.#commandSteps.shift();
        this.#opponent = command.target ?? this.#opponent;
      } else if (reactions.length > 0) {
        this.#post(character, { kind: 'reactions', cause: causeOf(event), reactions });
      }
      if (event.type === 'retuned') {
        this.#post(character, { kind: 'retuned' });
        this.#post(character, { kind: 'setup', setup: setupOf(character) });
      }
      // The page can jump to the moment of any line, so each has its verdicts.
      if (this.#capture(character) || event.type !== 'tick' || reactions.length + cues.length > 0) this.#ask(character);
    };
    this.#feeds.add(runtime.watch({ before, after }));
    const inspection = character.actor.system.inspect((event) => {
      if (event.type !== '@xstate.microstep') return;
      for (const definition of event._transitions) {
        const transition = describeTransition(definition);
        this.#post(character, { kind: 'taken', region: regionOf(definition), transition });
        if (transition.to !== null && unannounced.push(definition) > MAX_ENTRIES) unannounced.shift();
      }
    });
    this.#feeds.add(() => inspection.unsubscribe());
    this.#feeds.add(
      character.cues$.subscribe((cue) => {
        if (!CUES_OF_HITS.includes(cue.type))
          this.#push(cue.age, { kind: 'cue', cue, guard: guardOf(cue, unannounced) });
      }),
    );
    this.#feeds.add(
      character.commands$.subscribe(({ age, origin, phase, command, verdict }) => {
        // What is left are the gates that it asks by itself, and the commands that never reach a step.
        if (origin === 'rules' || (origin !== 'self' && command && stepped.has(command))) return;
        this.#push(age, { kind: 'command', origin, phase, command, verdict, reactions: NONE });
      }),
    );
  }

  /** Records the character as it is, if that is new, and says whether it was. */
  #capture(character: Character, record = (it: Happening): void => this.#post(character, it)): boolean {
    const casters = stateOf(character).effects.map(({ by = null }) => by);
    const frame = { forecast: character.forecast(), modifiers: modifiersOf(character), casters };
    const fingerprint = JSON.stringify(frame);
    if (fingerprint === this.#sentFrame) return false;
    this.#sentFrame = fingerprint;
    record({ kind: 'forecast', ...frame });
    return true;
  }

  /** Records the verdicts of this moment, if they are new. */
  #ask(character: Character, record = (it: Happening): void => this.#post(character, it)): void {
    // Held, so that asking neither moves the clock nor lets listeners run.
    const answers = runtimeOf(character).world.outbox.hold(() => answersOf(character, this.#world.spots, this.#aim()));
    const fingerprint = JSON.stringify(answers);
    if (fingerprint !== this.#sentAnswers) record({ kind: 'answers', answers, confirmedAt: this.#askedAt });
    this.#sentAnswers = fingerprint;
    this.#askedAt = character.age;
  }

  #aim(): string {
    if (this.target !== undefined) return this.target;
    if (this.#opponent !== undefined && this.#world.get(this.#opponent)) return this.#opponent;
    return this.#world.characters.find(({ id }) => id !== this.#id)?.id ?? this.#id;
  }

  #post(character: Character, happening: Happening): void {
    const { age } = character;
    runtimeOf(character).world.outbox.post(() => this.#push(age, happening));
  }

  /** When the page has fallen too far behind, it loses the past and gets the present. */
  #push(age: number, happening: Happening): void {
    const moment = { age, step: this.#heardStep };
    if (this.#entries.length >= MAX_ENTRIES)
      this.#entries = [{ kind: 'gap', ...moment }, ...[...this.#present.values()].map((it) => ({ ...it, ...moment }))];
    const entry = { ...happening, ...moment };
    if (LASTING.includes(entry.kind)) this.#present.set(entry.kind, entry);
    this.#entries.push(entry);
  }
}

/** The guard of the transition behind a change of state. It takes that transition, and any before it, off the list. */
function guardOf(cue: Cue, unannounced: AnyTransitionDefinition[]): string | null {
  if (cue.type !== 'changed') return null;
  const index = unannounced.findIndex((it) => regionOf(it) === cue.region && it.target?.[0]?.key === cue.to);
  const definition = unannounced.splice(0, index + 1).at(-1);
  return definition ? describeTransition(definition).guard : null;
}

function causeOf(event: MachineEvent): string {
  if (event.type === 'tick') return 'time passes';
  if (event.type === 'activityDue') return 'its activity ends';
  if (event.type === 'news') return `${event.news.activity} by ${event.news.actor} is ${event.news.event}`;
  if (event.type !== 'delivery') return event.type;
  const { command, cue, do: deed, gone } = event.delivery;
  if (command) return `sent by ${('by' in command && command.by) || 'another'}`;
  if (cue) return `it has ${cue.type === 'dealt' ? 'hit' : 'killed'} ${cue.victim}`;
  return deed ? `${deed.name} by ${deed.by}` : `${gone} has died or left`;
}

/** The view's tags would not do, since a flag or an effect may have a modifier's name. */
function modifiersOf(character: Character): ActiveModifier[] {
  const { situation, rules } = stateOf(character);
  return situation.influences
    .filter(({ veto, region }) => !region && veto.source === 'modifier')
    .map(({ veto: { reason: name } }) => {
      const when = rules.settings.modifiers[name]?.when;
      return { name, when: when === undefined ? null : conditionText(when) };
    });
}
