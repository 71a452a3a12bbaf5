import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { distinctUntilChanged, merge } from 'rxjs';
import { inspect } from '../../../inspector/index.js';
import { parseDuration } from '../../../machines/engine/basics/duration.js';
import { quote } from '../../../machines/engine/basics/error.js';
import { createWorld, presetNames } from '../../index.js';
import { checkIntentTypes, worldsWithoutPositions } from '../../server/feed/client-intents.js';
import { createGateway, createKeeper } from '../../server/index.js';
import { UsageError } from '../common/failure.js';
import { portOf } from '../common/flag-values.js';
import { IN_MEMORY, openStore } from '../common/open-store.js';
import { printable, printableLines } from '../common/terminal.js';
import { readAndWarn } from '../common/warn.js';
import { watchRules } from '../common/watch-rules.js';
import { createAccess } from './access.js';
import { withMonitoring } from './monitoring.js';
import { usePlugins } from './plugins.js';
import { createRoutes } from './routes.js';

/** The flags of `vitalchart serve`. */
export interface ServeOptions {
  rules: string;
  db: string;
  host: string;
  port: string;
  origin?: string[];
  plugins?: string;
  hostIntents?: string[];
  prediction?: boolean;
  saveEvery: string;
  others: boolean;
  inspectorPort: string;
  control?: boolean;
}

/** SIGHUP is a terminal that closes, and SIGBREAK is Ctrl-Break on Windows. */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;
/** The store's last call may take 5 s more, and the whole stop must fit in 30 s. */
const LAST_SAVE_TIMEOUT_MS = 24_000;
/** How long whatever a plugin has left running may keep the process alive. */
const EXIT_GRACE_MS = 200;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function say(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

function report(error: unknown): void {
  process.stderr.write(`vitalchart: ${printable(messageOf(error))}\n`);
}

function saveIntervalOf(text: string): number {
  const ms = parseDuration(text);
  if (ms !== undefined && ms >= 100 && ms <= 60_000) return ms;
  throw new UsageError(`--save-every must be a duration from 100ms to 1m, such as 3s, not ${quote(text)}`);
}

/** The handlers stay: a second Ctrl-C, or the copy that npm passes on, must not cut the last save short. */
function untilStopped(): Promise<void> {
  return new Promise((stop) => {
    for (const signal of SIGNALS) process.on(signal, () => stop());
    process.on('uncaughtException', (error: unknown) => {
      const detail = (error instanceof Error && error.stack) || messageOf(error);
      process.stderr.write(`vitalchart: stopping after an uncaught error\n${printableLines(detail)}\n`);
      process.exitCode = 1;
      stop();
    });
  });
}

/** Serves until a signal or an uncaught error, then saves everyone. */
export function serve(options: ServeOptions): Promise<void> {
  return serveUntilStopped(options).finally(() => setTimeout(() => process.exit(), EXIT_GRACE_MS).unref());
}

async function serveUntilStopped(options: ServeOptions): Promise<void> {
  const port = portOf('--port', options.port);
  const inspectorPort = portOf('--inspector-port', options.inspectorPort);
  const saveEveryMs = saveIntervalOf(options.saveEvery);
  const hostIntents = checkIntentTypes(options.hostIntents ?? [], '--host-intents');
  const access = createAccess(process.env.VITALCHART_TOKEN, options.host, options.origin, report);
  const world = createWorld({ rules: readAndWarn(options.rules), seed: Math.floor(Math.random() * 2 ** 32) });
  worldsWithoutPositions.set(world, 'Have your game check it, and pass it on to POST /v1/characters/ID/intents');
  if (options.plugins !== undefined) await usePlugins(world, options.plugins);
  const store = await openStore(options.db);
  /** Run last first, also when starting fails half way. */
  const closers: (() => unknown)[] = [() => store.close(), () => world.dispose()];
  const stopped = untilStopped();

  try {
    // After a crash, players wait out the dead process's leases, so those are kept short.
    const keeper = createKeeper({ store, saveEveryMs, leaseMs: Math.max(2000, 2 * saveEveryMs) });
    const server = createServer();
    const gateway = createGateway({
      server,
      world,
      keeper,
      authenticate: access.authenticate,
      origins: access.origins,
      sees: options.others ? undefined : () => [],
      hostIntents,
      prediction: options.prediction,
    });
    closers.push(async () => {
      server.close();
      // The keeper has a deadline for a failing store, and the gateway would wait for ever.
      const closed = await Promise.allSettled([gateway.close(), keeper.close({ timeoutMs: LAST_SAVE_TIMEOUT_MS })]);
      await new Promise(setImmediate);
      server.closeAllConnections();
      if (closed[1].status === 'rejected') throw closed[1].reason;
    });
    // An unreadable save is reported by both keeper and gateway, and should be printed once.
    merge(world.errors$, keeper.errors$, gateway.errors$).pipe(distinctUntilChanged()).subscribe(report);
    const served = { world, store, keeper, gateway, access, report };
    server.on('request', withMonitoring(served, saveEveryMs, createRoutes(served)));

    if (!presetNames.some((name) => name === options.rules)) {
      const told = (error?: unknown): void =>
        error ? report(`${messageOf(error)} (the old rules stay)`) : say(`Reloaded ${options.rules}`);
      closers.push(watchRules(options.rules, world, told));
    }
    await once(server.listen(port, options.host), 'listening');
    server.on('error', report);
    // On loopback whatever --host says: it shows hiders, and its token travels in a URL.
    const inspector = await inspect(world, { port: inspectorPort, control: options.control ?? false });
    closers.push(() => inspector.close());
    const loop = world.run();
    closers.push(() => loop.unsubscribe());

    const { address, family, port: bound } = server.address() as AddressInfo;
    const where = `${family === 'IPv6' ? `[${address}]` : address}:${bound}`;
    say(`Gateway    ws://${where}/vitalchart`);
    say(`HTTP       http://${where}/v1`);
    say(`Inspector  ${inspector.url}`);
    say(`Token      ${access.isOpen ? access.token : 'from VITALCHART_TOKEN'}`);
    say(`Players    ${access.isOpen ? "not authenticated: a player's token is its id" : 'need a signed ticket'}`);
    say(`Store      ${options.db === IN_MEMORY ? 'in memory: nothing outlasts this process' : resolve(options.db)}`);
    say('Ready. Ctrl-C saves and stops.');
    await stopped;
  } finally {
    const failures: unknown[] = [];
    for (const close of closers.reverse())
      await Promise.resolve()
        .then(close)
        .catch((error) => failures.push(error));
    for (const failure of failures) report(failure);
    if (failures.length > 0) process.exitCode = 1;
  }
  if (!process.exitCode) say('Saved and stopped.');
}
