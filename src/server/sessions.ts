/** The parts of the server that import nothing from Node. */

export { isUrgent } from '../../machines/schema/urgent.js';
export type { Feed } from './feed/feed.js';
export { createFeeds, type Feeds, type FeedsOptions } from './feed/feeds.js';
export { createKeeper, type JoinOptions, type Keeper, type KeeperStats } from './keeper/keeper.js';
export type { KeeperOptions } from './keeper/options.js';
export type { Login } from './logins/options.js';
export type { CharacterHold, HoldOptions } from './logins/roster.js';
export type { Player, Session, Transport } from './logins/session.js';
export { createSessions, type Sessions, type SessionsOptions } from './logins/sessions.js';
export { whenFreeToLeave } from './logins/stay.js';
export { createMemoryStore, type MemoryStoreOptions } from './stores/memory.js';
export type { Store, StoreClaim, StoreWrite } from './stores/store.js';
