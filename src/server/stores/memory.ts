import { checkStorableId, type Store, storeClosed, withGroups } from './store.js';

/** Options of {@link createMemoryStore}. */
export interface MemoryStoreOptions {
  /** The clock for leases and time away, in milliseconds. Default: `Date.now`. */
  now?: () => number;
}

interface Row {
  save?: string;
  savedAt?: number;
  revision: number;
  lease: string;
  leaseUntil: number | undefined;
}

/** A store that lasts as long as the process: for tests, and for games that only need to survive a reconnect. */
export function createMemoryStore({ now = () => Date.now() }: MemoryStoreOptions = {}): Store {
  const rows = new Map<string, Row>();
  let closed = false;

  function checkOpen(): void {
    if (closed) throw storeClosed();
  }

  return {
    async claim(id, lease, leaseMs) {
      checkOpen();
      checkStorableId(id);
      const time = now();
      const old = rows.get(id);
      if (old?.leaseUntil !== undefined && old.leaseUntil > time && old.lease !== lease) return undefined;
      const row: Row = { revision: 0, ...old, lease, leaseUntil: time + leaseMs };
      rows.set(id, row);
      return { save: row.save, revision: row.revision, awayMs: Math.max(0, time - (row.savedAt ?? time)) };
    },

    async write(batch, leaseMs) {
      checkOpen();
      const time = now();
      const lost = batch.filter(({ id, lease }) => rows.get(id)?.lease !== lease).map(({ id }) => id);
      const refused = withGroups(batch, lost);
      for (const write of batch) {
        const { id, revision, save, release } = write;
        const row = rows.get(id);
        if (!row || refused.has(write) || revision <= row.revision) continue;
        row.revision = revision;
        row.leaseUntil = release ? undefined : time + leaseMs;
        if (save !== undefined) Object.assign(row, { save, savedAt: time });
      }
      return lost;
    },

    async read(id) {
      checkOpen();
      checkStorableId(id);
      return rows.get(id)?.save;
    },

    async close() {
      closed = true;
    },
  };
}
