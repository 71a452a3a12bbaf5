import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { quote } from '../../../machines/engine/basics/error.js';
import type { Plugin, World } from '../../index.js';
import { UsageError } from '../common/failure.js';

/** Runs a JavaScript file, and adds the plugin, or the list of plugins, that is its default export. */
export async function usePlugins(world: World, file: string): Promise<void> {
  try {
    const { default: exported } = (await import(pathToFileURL(resolve(file)).href)) as { default?: Plugin | Plugin[] };
    if (typeof exported !== 'object' || exported === null) {
      throw new Error(`its default export must be a plugin or a list of plugins, not ${quote(exported)}`);
    }
    for (const plugin of [exported].flat()) world.use(plugin);
  } catch (error) {
    throw new UsageError(`--plugins ${file}: ${error instanceof Error ? error.message : quote(error)}`);
  }
}
