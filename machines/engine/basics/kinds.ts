/** The kinds of field that commands are made of, as plain data. `schema/command-schemas.ts` gives each its schema. */

import { LIMITS } from './limits.js';

export type Kind<T = unknown> = {
  readonly isOptional?: boolean;
  readonly isNullable?: boolean;
  /** Never set. It lets the compiler compare a kind with the type of its field. */
  readonly value?: { readonly is: T };
} & (
  | { readonly is: 'boolean' | 'tags' }
  | { readonly is: 'text'; readonly takesTrue?: boolean }
  | { readonly is: 'choice'; readonly values: readonly string[] }
  | { readonly is: 'number' | 'duration'; readonly min: number; readonly max: number; readonly isPositive?: boolean }
  | { readonly is: 'byGauge' | 'byName'; readonly of: Kind }
  | { readonly is: 'object'; readonly fields: Kinds }
);

export type Kinds = Readonly<Record<string, Kind>>;

/** A kind for each key of `T`. */
export type KindsOf<T> = { readonly [Key in keyof T]-?: Kind<T[Key]> };

export const optional = <T>(kind: Kind<T>): Kind<T | undefined> => ({ ...kind, isOptional: true });
export const nullable = <T>(kind: Kind<T>): Kind<T | null> => ({ ...kind, isNullable: true });
export const number = (min = -Infinity, max = Infinity): Kind<number> => ({ is: 'number', min, max });
export const oneOf = <T extends string>(values: readonly T[]): Kind<T> => ({ is: 'choice', values });

/** An id, a source or any other free text. */
export const text: Kind<string> = { is: 'text' };
export const toggle: Kind<boolean> = { is: 'boolean' };
export const modest = number(0, 1e6);
/** null means no end. */
export const durationOrEndless = nullable<number>({ is: 'duration', min: 0, max: LIMITS.durationMs });
/** A duration that may be negative, as in `-2m`. */
export const signedDuration: Kind<number> = { is: 'duration', min: -LIMITS.durationMs, max: LIMITS.durationMs };

export const optionalText = optional(text);
export const optionalToggle = optional(toggle);
export const optionalDuration = optional(durationOrEndless);
export const optionalTags = optional<string[]>({ is: 'tags' });
