import { createMemoryStore, openSqliteStore, type Store } from '../../server/index.js';

/** The value of `--db` that keeps nothing. */
export const IN_MEMORY = ':memory:';

/** The store that `--db` names. */
export async function openStore(db: string): Promise<Store> {
  return db === IN_MEMORY ? createMemoryStore() : openSqliteStore(db);
}
