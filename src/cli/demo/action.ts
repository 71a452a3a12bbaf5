import { type GameServer, gameProfiles, serveGame } from '../../../examples/game/server/index.js';
import { type Inspector, inspect } from '../../../inspector/index.js';
import { createWorld, type World } from '../../index.js';
import type { Store } from '../../server/index.js';
import { UsageError } from '../common/failure.js';
import { portOf, wholeNumber } from '../common/flag-values.js';
import { openStore } from '../common/open-store.js';
import { printable } from '../common/terminal.js';
import { readAndWarn } from '../common/warn.js';
import { addBots } from './bots.js';

export interface DemoOptions {
  rules: string;
  bots: string;
  port?: string;
  seed: string;
  db: string;
}

const USUAL_PORT = 7351;
const MAX_BOTS = 100_000;

/** Runs until it is interrupted. */
export async function runDemo(options: DemoOptions): Promise<void> {
  const count = wholeNumber('--bots', options.bots, 0, MAX_BOTS);
  const port = options.port === undefined ? undefined : portOf('--port', options.port);
  const rules = readAndWarn(options.rules);
  const world = createWorld({ rules, profiles: gameProfiles(rules), seed: options.seed });
  world.errors$.subscribe((error) => process.stderr.write(`vitalchart: ${printable(error.message)}\n`));
  addBots(world, count, options.seed);
  const store = await openStore(options.db);
  let inspector: Inspector | undefined;
  let game: GameServer | undefined;
  // The game goes first, so that its players are saved.
  const stop = async (): Promise<void> => {
    await game?.close();
    world.dispose();
    await Promise.all([inspector?.close(), store.close()]);
  };
  try {
    inspector = await listen(world, port);
    game = await listenForPlayers(world, store, port ?? USUAL_PORT);
  } catch (error) {
    await stop();
    throw error;
  }
  world.run();

  process.once('SIGINT', stop).once('SIGTERM', stop);
  process.stdout.write(`Running ${count} ${count === 1 ? 'bot' : 'bots'}. Ctrl+C stops.\n`);
  process.stdout.write(`Open the inspector: ${inspector.url}\n`);
  process.stdout.write(`Play the game: ${game.url}\n`);
}

/** The port after the inspector's, if it is free, so that open pages find the game again after a restart. */
async function listenForPlayers(world: World, store: Store, inspectorPort: number): Promise<GameServer> {
  try {
    return await serveGame(world, store, inspectorPort > 0 && inspectorPort < 65_535 ? inspectorPort + 1 : 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return serveGame(world, store);
  }
}

/** A port that was asked for must be had. The usual one may be in use by another demo. */
async function listen(world: World, port: number | undefined): Promise<Inspector> {
  try {
    return await inspect(world, { control: true, port: port ?? USUAL_PORT });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (port !== undefined) throw new UsageError(`port ${port} is in use; --port 0 picks a free one`);
    return inspect(world, { control: true });
  }
}
