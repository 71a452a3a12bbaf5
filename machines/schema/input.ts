import type { PresetName } from './preset-names.js';
import type { Rules } from './schema.js';

type Overrides<T> = T extends number
  ? number | string
  : T extends readonly (infer Item)[]
    ? readonly Overrides<Item>[] | (string extends Item ? string : never)
    : T extends object
      ? { [Key in keyof T]?: Overrides<T[Key]> | null }
      : T;

// The build spells this type out with each setting's description: see scripts/rules-types.mjs.
/** Changes to a preset, or to other rules. Maps merge, lists replace, and null removes. */
export type RulesOverrides = { $schema?: string; extends?: PresetName | RulesOverrides | null } & Overrides<
  Omit<Rules, 'extends'>
>;
