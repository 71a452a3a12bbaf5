import { type Stats, statSync, unwatchFile, watchFile } from 'node:fs';
import { type RulesWithFiles, readRules } from '../../files/rules-file.js';
import type { World } from '../../index.js';
import { warnAgainOf } from './warn.js';

const POLL_MS = 200;
/** Longer than a poll, so that a file that is still being written is not taken half done. */
const QUIET_MS = 300;

/**
 * Retunes a world whenever its rules file changes, or one that it extends, and gives the function that stops it. It
 * polls the paths, because `fs.watch` follows the file itself, and so goes deaf after an editor saves by renaming a new
 * file over it.
 */
export function watchRules(file: string, world: World, told: (error?: unknown) => void): () => void {
  const watched = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  function watch(path: string): void {
    if (!watched.has(path)) watchFile(path, { interval: POLL_MS }, changed);
    watched.add(path);
  }

  function unwatch(path: string): void {
    unwatchFile(path, changed);
    watched.delete(path);
  }

  /** Watches every file that the reading gets to, so that mending a bad or missing one is noticed too. */
  function read(): RulesWithFiles {
    watch(file);
    const { rules, files } = readRules(file, watch);
    for (const path of watched) if (!files.some((each) => each.file === path)) unwatch(path);
    return { rules, files };
  }

  function reload(): void {
    try {
      const latest = read();
      world.retune(latest.rules);
      warnAgainOf(latest);
    } catch (error) {
      told(error);
      return;
    }
    told();
  }

  function changed(now: Stats, before: Stats): void {
    // Node reports a file that is missing from the start as a change.
    if (now.nlink === 0 && before.nlink === 0) return;
    clearTimeout(timer);
    timer = setTimeout(reload, QUIET_MS);
  }

  try {
    // Only to learn which files to watch. A pipe has been read already, and would block.
    if (statSync(file).isFile()) read();
  } catch (error) {
    watch(file);
    told(error);
  }
  return () => {
    clearTimeout(timer);
    for (const path of watched) unwatch(path);
  };
}
