/** Lists of tags that several systems share. */

/** These name the states of life, and not the plain tag `dead`, which a designer's own effect may grant too. */
export const DEAD: readonly string[] = ['life.dead', 'life.permadead'];
export const DYING = 'life.dying';

/** By default each of these also incapacitates, and pauses stamina, hunger and thirst. */
export const RESTRAINTS: readonly string[] = ['tied', 'arrested'];

/** A helpless character cannot act, sleep, hide or eat unaided. It stows its weapons, and its light and hiding end. */
export const HELPLESS: readonly string[] = ['down', ...RESTRAINTS];

/** Too weak to run, slide, climb or vault. */
export const TOO_WEAK: readonly string[] = ['exhausted', 'incapacitated'];
