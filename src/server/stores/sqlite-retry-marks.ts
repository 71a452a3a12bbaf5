/**
 * While a SQLite file is locked, nobody can renew a lease in it. A keeper whose write is kept waiting shows that it is
 * alive by touching an empty file in a folder beside the database.
 */
import { readdirSync, rmSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HOLDER_END } from './store.js';

const KEPT_MS = 86_400_000;

const folderOf = (database: string): string => `${database}-retrying`;
const nameOf = (lease: string): string => `${encodeURIComponent(lease.split(HOLDER_END)[0] ?? '')}.mark`;

/** Notes that the holder of the token `lease` is trying to write. On a disk that is failing, it may not succeed. */
export async function markRetrying(database: string, lease: string): Promise<void> {
  await mkdir(folderOf(database), { recursive: true })
    .then(() => writeFile(join(folderOf(database), nameOf(lease)), ''))
    .catch(() => {});
}

/** When anyone but the holder of `lease` last did so, or 0. */
export function othersRetriedAt(database: string, lease: string): number {
  const folder = folderOf(database);
  let latest = 0;
  for (const name of statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : []) {
    const at = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (at < Date.now() - KEPT_MS) rmSync(join(folder, name), { force: true });
    else if (name !== nameOf(lease)) latest = Math.max(latest, at);
  }
  return latest;
}
