import type { RequestListener } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { skip } from 'rxjs';
import { answer, answerError, expectToken, HttpError } from './http.js';
import { SAVE_TIMEOUT_MS, type Served } from './routes.js';

const TICK_BUCKETS_SECONDS = [0.0001, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1];

/** Apart from the histogram, each is read from `stats()` when it is scraped. */
function createRegistry({ world, keeper, gateway }: Served): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const named = (name: string, help: string) => ({ name: `vitalchart_${name}`, help, registers: [registry] });

  function gauge(name: string, help: string, read: () => number): void {
    const metric: Gauge = new Gauge({ ...named(name, help), collect: () => metric.set(read()) });
  }

  function counter(name: string, help: string, read: () => number): void {
    const metric: Counter = new Counter({
      ...named(`${name}_total`, help),
      collect() {
        metric.reset();
        metric.inc(read());
      },
    });
  }

  gauge('characters', 'Characters in the world.', () => world.stats().characters);
  counter('characters_due', 'Characters that were due, added up over all ticks.', () => world.stats().totalDue);
  counter('commands', 'Commands and intents that reached a character.', () => world.stats().commands);
  counter('refusals', 'Commands and intents that were refused.', () => world.stats().refusals);
  gauge('save_backlog', 'Characters that wait for the store.', () => keeper.stats().backlog);
  gauge(
    'oldest_unsaved_seconds',
    'The most play that a crash would lose.',
    () => keeper.stats().oldestUnsavedMs / 1000,
  );
  counter('saves', 'Saves that the store has taken.', () => keeper.stats().saves);
  counter('save_failures', 'Writes to the store that failed.', () => keeper.stats().failures);
  gauge('sockets', 'Open sockets, logged in or not.', () => gateway.stats().sockets);
  gauge('players', 'Sockets that have logged in.', () => gateway.stats().players);
  counter('sockets_opened', 'Sockets that have been opened.', () => gateway.stats().opened);

  const ticks = new Histogram({ ...named('tick_seconds', 'The real time of a tick.'), buckets: TICK_BUCKETS_SECONDS });
  // A listener runs inside its tick, so it reads the time of the one before.
  world.ticks$.pipe(skip(1)).subscribe(() => ticks.observe(world.stats().lastTickMs / 1000));
  return registry;
}

/** Answers `/healthz` and `/metrics`, and leaves every other request to `next`. */
export function withMonitoring(served: Served, saveEveryMs: number, next: RequestListener): RequestListener {
  const registry = createRegistry(served);
  const routes = new Map<string | undefined, (...args: Parameters<RequestListener>) => Promise<void>>();

  // A load balancer has no token, so this tells it nothing but yes or no.
  routes.set('/healthz', async (_, response) => {
    if (served.keeper.stats().oldestUnsavedMs > saveEveryMs + SAVE_TIMEOUT_MS)
      throw new HttpError(503, 'unsaved', 'The store is not taking saves.');
    answer(response, { ok: true });
  });
  routes.set('/metrics', async (request, response) => {
    expectToken(served.access, request, response);
    const text = await registry.metrics();
    response.writeHead(200, { 'content-type': registry.contentType, 'cache-control': 'no-store' }).end(text);
  });

  return (request, response) => {
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    const route = isRead && routes.get(request.url?.split('?')[0]);
    if (route) route(request, response).catch((error: unknown) => answerError(response, error, served.report));
    else next(request, response);
  };
}
