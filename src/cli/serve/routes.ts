import type { IncomingMessage, ServerResponse } from 'node:http';
import { quote, VitalchartError } from '../../../machines/engine/basics/error.js';
import { isRecord } from '../../../machines/engine/basics/own.js';
import { isInUrgentState } from '../../../machines/schema/urgent.js';
import type { Character, Command, Spot, World } from '../../index.js';
import { checkKeys } from '../../server/common/option-checks.js';
import { requestAsPlayer } from '../../server/feed/client-intents.js';
import type { CharacterHold, Gateway, Keeper, Store } from '../../server/index.js';
import { checkStorableId } from '../../server/stores/store.js';
import type { Access } from './access.js';
import { streamCues } from './cues.js';
import { answer, answerError, expectToken, HttpError, readJson } from './http.js';

/** What the routes work on. */
export interface Served {
  world: World;
  store: Store;
  keeper: Keeper;
  gateway: Gateway;
  access: Access;
  report(error: unknown): void;
}

type Route = (id: string, body: unknown) => unknown;

/** How long an answer waits for a failing store. */
export const SAVE_TIMEOUT_MS = 10_000;

async function inTime(saving: Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    const message = 'The store has not taken the character yet, and is being retried. Any command has applied.';
    timer = setTimeout(() => reject(new HttpError(503, 'unsaved', message)), SAVE_TIMEOUT_MS);
  });
  await Promise.race([saving, late]).finally(() => clearTimeout(timer));
}

function objectOf(body: unknown = {}): Record<string, unknown> {
  if (isRecord(body)) return body;
  throw new HttpError(400, 'invalidArgument', `The body must be a JSON object, not ${quote(body)}.`);
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new HttpError(400, 'invalidArgument', 'The id is not percent-encoded UTF-8.');
  }
}

/** Clients drop `.` and `..` from a path, encoded or not, so `-` there stands for the query's `id`, if it has one. */
function idOf(part: string, url: string): string {
  const inQuery = part === '-' ? /[?&]id=([^&]*)/.exec(url)?.[1] : undefined;
  return decode(inQuery ?? part);
}

/** Creates the handler of everything under `/v1/`. */
export function createRoutes(served: Served): (request: IncomingMessage, response: ServerResponse) => void {
  const { world, store, keeper, gateway, access } = served;
  const held = new Map<string, CharacterHold>();

  async function holdExisting(id: string): Promise<CharacterHold> {
    checkStorableId(id);
    const missing = (): HttpError =>
      new HttpError(404, 'noCharacter', `There is no character ${quote(id)}. A PUT or a login creates one.`);
    // Reading first keeps a mistyped id from leaving an empty row behind.
    if (!world.get(id) && (await store.read(id)) === undefined) throw missing();
    return gateway.hold(id, { create: false }).catch((error: unknown) => {
      const isMissing = error instanceof VitalchartError && error.code === 'invalidArgument' && error.path[0] === 'id';
      throw isMissing ? missing() : error;
    });
  }

  /** Runs `action` on a character, which is loaded for the moment if it is offline. */
  async function visit(id: string, action: (character: Character) => unknown): Promise<unknown> {
    const { character, release } = await holdExisting(id);
    try {
      const wasUrgent = isInUrgentState(character);
      const result = action(character);
      // An urgent state may also have ended earlier, by a timer or another request, and still not be on disk.
      const saving = wasUrgent || isInUrgentState(character) ? keeper.save(character) : keeper.whenSaved(character);
      await inTime(Promise.all([saving, release()]).then(() => {}));
      return result;
    } finally {
      void release();
    }
  }

  const routes = new Map<string, Route>(
    Object.entries<Route>({
      'GET /characters': () => world.characters.map(({ id }) => id),
      'GET /characters/:id': (id) => visit(id, (character) => character.view()),
      'POST /characters/:id/commands': (id, body) => visit(id, (character) => character.send(body as Command)),
      'POST /characters/:id/intents': (id, body) => visit(id, (character) => requestAsPlayer(character, body)),
      'GET /characters/:id/data': (id) => visit(id, (character) => character.data),
      'PUT /characters/:id/data': (id, body) => visit(id, (character) => character.setData(body)),
      async 'PUT /characters/:id'(id, body) {
        const options = objectOf(body);
        checkKeys(options, ['team', 'max', 'stats']);
        const hold = await gateway.hold(id, options);
        void held.get(id)?.release();
        held.set(id, hold);
        const view = hold.character.view();
        await inTime(keeper.save(hold.character));
        return view;
      },
      async 'DELETE /characters/:id'(id) {
        const hold = held.get(id);
        if (!hold) return;
        // Kept until it is saved, so that a repeat of this request waits too.
        await inTime(hold.release().finally(() => held.get(id) === hold && held.delete(id)));
      },
      'PUT /spots/:id'(id, body) {
        const spot = { ...objectOf(body), id };
        const present: Record<string, unknown> = { ...world.spots.get(id) };
        // A game that restarts sends its spots again, and must not turn the hiders out.
        const isRepeat = Object.entries(spot).every(([key, value]) => present[key] === value);
        if (!isRepeat) world.spots.add(spot as Spot);
      },
      'DELETE /spots/:id': (id) => void world.spots.remove(id),
    }),
  );

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    expectToken(access, request, response);
    const [, , ...parts] = (request.url?.split('?')[0] ?? '').split('/');
    const shape = `/${parts.map((part, index) => (index === 1 && part ? ':id' : part)).join('/')}`;
    if (request.method === 'GET' && shape === '/cues') return streamCues(world, keeper, response);
    const route = routes.get(`${request.method} ${shape}`);
    if (route) return answer(response, await route(idOf(parts[1] ?? '', request.url ?? ''), await readJson(request)));
    const methods = [...routes.keys(), 'GET /cues'].flatMap((key) =>
      key.endsWith(` ${shape}`) ? key.split(' ', 1) : [],
    );
    if (methods.length === 0) throw new HttpError(404, 'noRoute', 'There is no such route.');
    response.setHeader('allow', methods.join(', '));
    throw new HttpError(405, 'wrongMethod', `This route takes ${methods.join(', ')}.`);
  }

  return (request, response) => {
    handle(request, response).catch((error: unknown) => answerError(response, error, served.report));
  };
}
