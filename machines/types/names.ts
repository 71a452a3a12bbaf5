/** The words that commands, rules and saves share. */

export const WISHES = ['idle', 'sneak', 'walk', 'jog', 'sprint'] as const;
/** A gait that a player can ask for. */
export type Wish = (typeof WISHES)[number];

export const GAITS_BY_SPEED = ['idle', 'sneak', 'crouchWalk', 'walk', 'jog', 'sprint'] as const;
/** How a character really moves. */
export type Gait = (typeof GAITS_BY_SPEED)[number];

export const POSTURES = ['standing', 'crouching', 'prone', 'sliding', 'climbing', 'vaulting'] as const;
/** A state of the posture region. */
export type Posture = (typeof POSTURES)[number];

export const PEEK_DIRECTIONS = ['left', 'right', 'over'] as const;
/** Which way a character looks out of cover. */
export type PeekDirection = (typeof PEEK_DIRECTIONS)[number];

export const STRESS_TIERS = ['uneasy', 'distressed', 'panicked', 'terrified', 'catatonic'] as const;

export const BUILT_IN_FLAGS = ['vehicle', 'carrying', 'noclip', 'underwater', 'safeZone', 'dirt'] as const;

/** Regions that every character has. */
export const CORE_REGIONS = ['life', 'mobility', 'gait', 'posture'] as const;

/** Who holds a flag, a hold or an effect when the command names no source. */
export const DEFAULT_SOURCE = 'host';
