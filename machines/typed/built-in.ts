// These are outlines only. The build spells them out from the systems and the presets: see scripts/rules-types.mjs.
import type { PresetName } from '../schema/preset-names.js';

/** The names that each system brings. A region that a setting switches off is a part of its own. */
export type BuiltInParts = Record<string, { tag: string; gauge: string; region: string; state: string }>;

/** The systems that null switches off. */
export type OptionalSystem = string;

/** Each preset, cut down to what decides its names. `none` is for `extends: null`. */
export type PresetOutlines = Record<PresetName | 'none', object>;

/** The keys that the systems can put in a view's `timers`, and in its `cooldowns`. */
export type BuiltInTimer = string;
export type BuiltInCooldown = string;
