import { own } from '../../../machines/engine/basics/own.js';
import type { Cue, View } from '../../index.js';

/** The part of a view that camera and body read. */
export type SensedView = Pick<View, 'states' | 'tags' | 'gauges' | 'peek'>;

/** What the camera and the body need to know of the player's character. */
export interface Senses {
  readonly states: Readonly<Record<string, string | undefined>>;
  readonly isDead: boolean;
  readonly isUnderwater: boolean;
  /** Hurt effects are suppressed, as by a painkiller. */
  readonly isNumb: boolean;
  /** From 0 to 1. */
  readonly health: number;
  readonly peek: string | undefined;
}

export const initialSenses: Senses = {
  states: {},
  isDead: false,
  isUnderwater: false,
  isNumb: false,
  health: 1,
  peek: undefined,
};

/** Reads a view. A system that the rules switch off has no effect. */
export function sensesOf({ states, tags, gauges, peek }: SensedView): Senses {
  return {
    states,
    isDead: states.life === 'dead' || states.life === 'permadead',
    isUnderwater: tags.includes('underwater'),
    isNumb: tags.includes('painkiller'),
    health: gauges.health.value / gauges.health.max,
    peek: peek ?? undefined,
  };
}

/** Whether nothing has changed. Views of one forecast share their `states`, so a view sent every frame costs little. */
export function isSameSenses(a: Senses, b: Senses): boolean {
  return (Object.keys(a) as (keyof Senses)[]).every((key) => a[key] === b[key]);
}

/** The damage of the direct hit that a cue tells of, or 0. */
export function hitOf(cue: Cue): number {
  return cue.type === 'damaged' && cue.direct ? cue.amount : 0;
}

/** The row of a settings table for a state, if it has one. */
export function rowFor<Row>(table: Readonly<Record<string, Row>>, state: string | undefined): Row | undefined {
  return state === undefined ? undefined : own(table, state);
}
