export { FileError } from '../files/file-error.js';
export { loadRules } from '../files/rules-file.js';
export { createKeeper, type JoinOptions, type Keeper } from './keeper.js';
export type { KeeperOptions } from './keeper-options.js';
export type { Store, StoreClaim, StoreWrite } from './store.js';
export { createMemoryStore, type MemoryStoreOptions } from './store-memory.js';
export { openPostgresStore, type PostgresStoreOptions } from './store-postgres.js';
export { openSqliteStore } from './store-sqlite.js';
