import type { World } from '../../index.js';

/** What a login says of its character. Each option that is given overrides the save. */
export type LoginOptions<W extends World = World> = Omit<NonNullable<Parameters<W['spawn']>[1]>, 'save' | 'awayMs'>;
