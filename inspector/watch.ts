import { Subscription } from 'rxjs';
import type { AnyTransitionDefinition } from 'xstate';
import type { Character } from '../actors/character.js';
import { runtimeOf } from '../actors/character-handle.js';
import type { StepWatcher } from '../actors/character-host.js';
import { type Journal, startJournal } from '../actors/journal/journal.js';
import type { World } from '../actors/world.js';
import { NONE } from '../machines/engine/basics/entries.js';
import type { FollowUp } from '../machines/engine/host.js';
import { COMMAND_TYPES } from '../machines/schema/command-table.js';
import type { Cue } from '../machines/types/cues.js';
import { describeTransition, regionOf } from './chart/describe.js';
import type { ActiveModifier, Entry, WatchUpdate } from './protocol.js';
import { setupOf } from './setup.js';
import { stateOf } from './state-of.js';
import { answersOf } from './why-not.js';

/** The most that waits for one page. */
const MAX_ENTRIES = 1000;
/** The latest entry of each of these kinds describes the present. */
const LASTING: readonly Entry['kind'][] = ['setup', 'forecast', 'answers'];
const MAX_ASKINGS = 3;

/** Collects what happens to one id, through despawns and relogs, until the page takes it. */
export class Watch {
  /** Of its latest stay in the world. */
  journal: Journal | undefined;
  readonly #world: World;
  readonly #id: string;
  readonly #arrivals: Subscription;
  #character: Character | undefined;
  #feeds = new Subscription();
  #entries: Entry[] = [];
  /** Transitions whose `changed` cue is still to come. */
  #unannounced: AnyTransitionDefinition[] = [];
  readonly #present = new Map<Entry['kind'], Entry>();
  #profile: string | null = null;
  #age = 0;
  #askedAt = 0;
  #sentAnswers = '';

  constructor(world: World, id: string) {
    this.#world = world;
    this.#id = id;
    this.#arrivals = world.spawns$.subscribe((character) => {
      if (character.id !== id) return;
      this.#push({ kind: 'arrived', age: character.age });
      this.#follow(character);
    });
    const character = world.get(id);
    if (character) this.#follow(character);
  }

  /** Everything since the last call. */
  take(): WatchUpdate {
    // A plugin can change its mind, and a cooldown end, with no event that we could hear.
    this.#ask();
    const character = this.#character;
    return { id: this.#id, isPresent: !!character, age: character?.age ?? this.#age, entries: this.#entries.splice(0) };
  }

  end(): void {
    this.#arrivals.unsubscribe();
    this.#feeds.unsubscribe();
  }

  #follow(character: Character): void {
    this.#feeds.unsubscribe();
    this.#feeds = new Subscription();
    this.#character = character;
    this.#unannounced = [];
    this.#sentAnswers = '';
    this.#present.clear();
    const journal = startJournal(character);
    this.journal = journal;
    this.#feeds.add(() => journal.stop());
    this.#describe(character);
    const inspection = character.actor.system.inspect((event) => {
      if (event.type !== '@xstate.microstep') return;
      for (const definition of event._transitions) {
        const transition = describeTransition(definition);
        this.#push({ kind: 'taken', age: character.age, region: regionOf(definition), transition });
        if (transition.to !== null) this.#unannounced.push(definition);
      }
    });
    this.#feeds.add(() => inspection.unsubscribe());
    this.#feeds.add(
      character.cues$.subscribe((cue) => this.#push({ kind: 'cue', age: cue.age, cue, guard: this.#guardOf(cue) })),
    );
    this.#followCommands(character);
    this.#feeds.add(
      this.#world.retunes$.subscribe(() => {
        if (this.#character !== character) return;
        this.#push({ kind: 'retuned', age: character.age });
        this.#describe(character);
        this.#ask();
      }),
    );
    this.#feeds.add(
      character.changes$.subscribe({
        next: () => {
          this.#push({
            kind: 'forecast',
            age: character.age,
            forecast: character.forecast(),
            modifiers: modifiersOf(character),
          });
          this.#ask();
        },
        complete: () => {
          this.#age = character.age;
          this.#push({ kind: 'left', age: character.age });
          this.#character = undefined;
        },
      }),
    );
  }

  /** `commands$` does not say what set a reaction off, so reactions are taken from the step that ran them. */
  #followCommands(character: Character): void {
    const runtime = runtimeOf(character);
    const byCommand = new WeakMap<object, readonly FollowUp[]>();
    const watcher: StepWatcher = {
      before() {},
      asked() {},
      after: (event, { followUps: reactions }) => {
        if (COMMAND_TYPES.some((type) => type === event.type)) byCommand.set(event, reactions);
        else if (reactions.length > 0) {
          const entry: Entry = { kind: 'reactions', age: character.age, cause: causeOf(event), reactions };
          runtime.world.outbox.post(() => this.#log(entry));
        }
      },
    };
    runtime.watchers = [...runtime.watchers, watcher];
    this.#feeds.add(() => {
      runtime.watchers = runtime.watchers.filter((other) => other !== watcher);
    });
    this.#feeds.add(
      character.commands$.subscribe(({ age, origin, command, verdict }) => {
        if (origin === 'rules') return;
        const reactions = (origin !== 'self' && command && byCommand.get(command)) || NONE;
        this.#log({ kind: 'command', age, origin, command, verdict, reactions });
      }),
    );
  }

  /** The page can jump to a log line's moment, so the verdicts are recorded with it, at most once for each age. */
  #log(entry: Entry): void {
    this.#push(entry);
    if (entry.age !== this.#askedAt) this.#ask();
  }

  #describe(character: Character): void {
    this.#profile = character.profile;
    this.#push({ kind: 'setup', age: character.age, setup: setupOf(character) });
  }

  /** Records the verdicts of this moment if they are new, and first the rules if `setProfile` has changed them. */
  #ask(): void {
    for (let count = 0; count < MAX_ASKINGS && this.#character; count++) {
      const character = this.#character;
      const { age } = character;
      if (character.profile !== this.#profile) this.#describe(character);
      const answers = answersOf(character, this.#world.spots);
      // Under `run()`, `can` advances the world, so the verdicts may be from two different ages.
      if (character.age !== age || character !== this.#character) continue;
      const fingerprint = JSON.stringify(answers);
      if (fingerprint !== this.#sentAnswers) this.#push({ kind: 'answers', age, answers, confirmedAt: this.#askedAt });
      this.#sentAnswers = fingerprint;
      this.#askedAt = age;
      return;
    }
  }

  /** The guard of the transition behind a change of state. */
  #guardOf(cue: Cue): string | null {
    if (cue.type !== 'changed') return null;
    const index = this.#unannounced.findIndex((it) => regionOf(it) === cue.region && it.target?.[0]?.key === cue.to);
    const definition = this.#unannounced.splice(0, index + 1).at(-1);
    return definition ? describeTransition(definition).guard : null;
  }

  /** When the page has fallen too far behind, it loses the past and gets the present. */
  #push(entry: Entry): void {
    if (this.#entries.length >= MAX_ENTRIES) {
      const { age } = entry;
      this.#entries = [{ kind: 'gap', age }, ...[...this.#present.values()].map((it) => ({ ...it, age }))];
      this.#unannounced = this.#unannounced.slice(-MAX_ENTRIES);
    }
    if (LASTING.includes(entry.kind)) this.#present.set(entry.kind, entry);
    this.#entries.push(entry);
  }
}

function causeOf(event: Parameters<StepWatcher['after']>[0]): string {
  if (event.type === 'tick') return 'time passes';
  if (event.type === 'activityDue') return 'its activity ends';
  if (event.type !== 'news') return event.type;
  return `${event.news.activity} by ${event.news.actor} is ${event.news.event}`;
}

/** The view's tags would not do, since a flag or an effect may have a modifier's name. */
function modifiersOf(character: Character): ActiveModifier[] {
  const { situation, rules } = stateOf(character);
  return situation.influences
    .filter(({ veto, region }) => !region && veto.source === 'modifier')
    .map(({ veto: { reason: name } }) => {
      const when = rules.settings.modifiers[name]?.when ?? null;
      return { name, when: typeof when === 'object' ? (when?.join(' or ') ?? null) : when };
    });
}
