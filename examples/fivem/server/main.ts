/** A FiveM server script. Natives are called only from ticks, events and exports, which run on the game's thread. */
import { createWorld, vetoText } from 'vitalchart';
import { createFeeds, loadRules } from 'vitalchart/server';
import { tableOf } from './arguments.js';
import { addExports, tryLoad } from './exports.js';
import { Players, type ServerId } from './players.js';
import { publish } from './publish.js';
import { recoverSaves } from './saves.js';

const SAVE_EVERY_MS = 10_000;
/** After a longer hitch the rest is dropped, so that nobody starves because the server hung. */
const MAX_CATCH_UP_MS = 5000;
/** FiveM itself drops a player's events past 50 a second, unless the owner has raised that for another resource. */
const MAX_INTENTS_PER_SECOND = 100;

const resource = GetCurrentResourceName();
const keyedBy = GetConvar('vitalchart_characters', 'license');
if (keyedBy !== 'license' && keyedBy !== 'framework')
  throw new Error(`vitalchart_characters must be license or framework, not ${JSON.stringify(keyedBy)}`);

const world = createWorld({ rules: loadRules(`${GetResourcePath(resource)}/rules.yaml`) });
const feeds = createFeeds(world);
feeds.errors$.subscribe((error) => console.error(`${(error as Error).message}. Here, that is the export "gate".`));
recoverSaves();
const players = new Players(world);
addExports(world, players);

let lastTickMs = GetGameTimer();
setTick(() => {
  const nowMs = GetGameTimer();
  const hasPassed = (periodMs: number) => Math.floor(nowMs / periodMs) !== Math.floor(lastTickMs / periodMs);
  const [isNewSecond, isSaveDue] = [hasPassed(1000), hasPassed(SAVE_EVERY_MS)];
  world.advance(Math.min(Math.max(nowMs - lastTickMs, 0), MAX_CATCH_UP_MS));
  lastTickMs = nowMs;
  players.save(isSaveDue);
  for (const session of players.sessions.values()) {
    const isStale = session.isStale || isNewSecond;
    if (isNewSecond) session.intents = 0;
    session.isStale = false;
    if (isStale && !session.isLeaving) publish(session);
  }
  players.cues.tell();
});

// A client can send anything, so this goes to `feeds.request`, which takes only what a client may ask for.
onNet('vitalchart:intent', (intent: unknown) => {
  const session = players.get(source);
  if (!session || session.isLeaving || ++session.intents > MAX_INTENTS_PER_SECOND) return;
  const verdict = feeds.request(session.character, tableOf(intent));
  const veto = verdict.ok ? undefined : verdict.vetoes[0];
  if (veto) emitNet('vitalchart:notice', session.serverId, { type: 'refused', text: vetoText(veto) });
});

function joinByLicense(serverId: ServerId): void {
  if (keyedBy !== 'license' || players.get(serverId)) return;
  const drop = (reason: string): void => DropPlayer(String(serverId), reason);
  // The native matches a prefix, so without the colon it could give `license2`.
  const license = GetPlayerIdentifierByType(String(serverId), 'license:');
  if (!license) drop('You have no license identifier.');
  else if (players.isInPlay(license)) drop('Your character is already in play.');
  else if (!tryLoad(players, serverId, license).ok) drop('Your character cannot be loaded.');
}

on('playerJoining', () => joinByLicense(source));
on('playerDropped', () => void players.unload(source));
on('onResourceStop', (name: string) => {
  if (name !== resource) return;
  players.save(true);
  players.cues.tell();
});
// After a restart of the resource, the players are already there.
for (const serverId of getPlayers()) joinByLicense(serverId);
