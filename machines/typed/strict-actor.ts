/** A character's XState actor and its snapshots, with the names of one set of rules. */

import type { Actor, Observer, Subscription } from 'xstate';
import type { CharacterMachine, CharacterSnapshot } from '../character.js';
import type { RuleNames } from '../schema/rule-names.js';
import type { Command } from '../types/commands.js';
import type { Cue } from '../types/cues.js';
import type { StatesOf, StrictCommand, StrictCue, StrictView } from './strict.js';

/** A snapshot must still fit where a plain one is asked for, so its functions also take a value of the plain type. */
type Checks<Test extends 'hasTag' | 'matches' | 'can', Strict, Plain = Parameters<CharacterSnapshot[Test]>[0]> = <
  const Given,
>(
  value: [Plain] extends [Given] ? Given : Strict,
) => boolean;

type Narrowed<Snapshot, Names extends RuleNames> = Snapshot extends unknown
  ? Omit<Snapshot, 'hasTag' | 'matches' | 'can' | 'value' | 'context'> & {
      hasTag: Checks<'hasTag', Names['tag']>;
      matches: Checks<'matches', Names['region' | 'state'] | Partial<StatesOf<Names>>>;
      can: Checks<'can', StrictCommand<Names>>;
      value: { [Region in keyof StatesOf<Names>]: StatesOf<Names>[Region] & string };
      /** `view` is never there: it only tells `viewOf` the names. */
      context: { readonly id: string; readonly view?: StrictView<Names> };
    }
  : never;

/** A snapshot with these names. */
export type StrictSnapshot<Names extends RuleNames> = Narrowed<CharacterSnapshot, Names>;

/** An actor with these names. */
export interface StrictActor<Names extends RuleNames, Profile extends string = string> extends Actor<CharacterMachine> {
  send(event: Extract<StrictCommand<Names, Profile>, Command>): void;
  getSnapshot(): StrictSnapshot<Names>;
  subscribe(observer: Observer<StrictSnapshot<Names>>): Subscription;
  subscribe(
    next?: (snapshot: StrictSnapshot<Names>) => void,
    error?: (error: unknown) => void,
    complete?: () => void,
  ): Subscription;
  on<Type extends Cue['type'] | '*'>(
    type: Type,
    handler: (cue: Cue & StrictCue<Names> & (Type extends '*' ? unknown : { type: Type })) => void,
  ): Subscription;
}
