/** The resource's own copy of every save, in its key-value store. */
import type { Character, Save, SpawnOptions } from 'vitalchart';

/** Holds a whole write while its saves go to their own keys, since the store has no transactions. */
const BATCH_KEY = 'batch';

interface Batch {
  savedAt: number;
  saves: { id: string; save: string }[];
}

function unpack({ savedAt, saves }: Batch): void {
  for (const { id, save } of saves) {
    SetResourceKvpNoSync(`save:${id}`, save);
    SetResourceKvpNoSync(`savedAt:${id}`, String(savedAt));
  }
  DeleteResourceKvpNoSync(BATCH_KEY);
  FlushResourceKvp();
}

/** Writes them all or none, and waits for the disk once. Then it offers them to the framework's database. */
export function writeSaves(characters: readonly Character[]): void {
  if (characters.length === 0) return;
  const saves = characters.map((character) => ({ id: character.id, save: JSON.stringify(character.save()) }));
  const batch = { savedAt: Date.now(), saves };
  SetResourceKvpNoSync(BATCH_KEY, JSON.stringify(batch));
  unpack(batch);
  emit('vitalchart:saved', saves);
}

/** Finishes a write that a crash has cut short. */
export function recoverSaves(): void {
  const text = GetResourceKvpString(BATCH_KEY);
  if (text) unpack(JSON.parse(text));
}

/**
 * The later of the framework's save and our own. The framework's may be behind, as when a player reconnects before
 * its database has taken the last write, and that must be no way out of cuffs.
 */
export function latestSave(id: string, given: string | null | undefined): Pick<SpawnOptions, 'save' | 'awayMs'> {
  const [theirs, ours] = [parse(given), parse(GetResourceKvpString(`save:${id}`))];
  if (theirs && (!ours || theirs.age > ours.age)) return { save: theirs };
  if (!ours) return {};
  const savedAt = Number(GetResourceKvpString(`savedAt:${id}`));
  return { save: ours, awayMs: savedAt > 0 ? Math.max(0, Date.now() - savedAt) : 0 };
}

function parse(text: string | null | undefined): Save | undefined {
  if (text === null || text === undefined || text === '') return undefined;
  const save = typeof text === 'string' ? JSON.parse(text) : undefined;
  if (typeof save?.age !== 'number') throw new Error('expected the text of a save, as vitalchart gave it');
  return save;
}

export function deleteSave(id: string): void {
  for (const key of [`save:${id}`, `savedAt:${id}`]) DeleteResourceKvpNoSync(key);
  FlushResourceKvp();
}
