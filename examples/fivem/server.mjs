// A FiveM server script. Natives are called only from ticks, events and exports, which run on the game's thread.
import { createWorld } from 'vitalchart';

const SAVE_EVERY_MS = 10_000;
/** After a longer hitch the rest is dropped, so that nobody starves because the server hung. */
const MAX_CATCH_UP_MS = 5000;
const MAX_INTENTS_PER_SECOND = 100;
/** A change to one of these is saved at once, so that a crash is no escape. */
const GRAVE_REGIONS = ['life', 'bonds', 'custody', 'consciousness'];

const world = createWorld({ rules: 'roleplay' });
/** By server id, as text: `source` is a number, and `getPlayers()` gives strings. */
const players = new Map();

function save({ character }) {
  SetResourceKvp(`save:${character.id}`, JSON.stringify(character.save()));
}

function join(serverId) {
  if (players.has(serverId)) return;
  const license = GetPlayerIdentifierByType(serverId, 'license');
  if (!license) return DropPlayer(serverId, 'You have no license identifier.');
  if (world.get(license)) return DropPlayer(serverId, 'Your character is already in play.');
  let character;
  try {
    const saved = GetResourceKvpString(`save:${license}`);
    character = world.spawn(license, saved ? { save: JSON.parse(saved) } : {});
  } catch (error) {
    // The save stays as it is: a fresh character would overwrite it.
    console.error(`The save of ${license} cannot be loaded: ${error.message}`);
    return DropPlayer(serverId, 'Your character cannot be loaded.');
  }
  const player = { character, bag: new Map(), isStale: true, isUnsaved: false, intents: 0 };
  players.set(serverId, player);
  character.changes$.subscribe(() => {
    player.isStale = true;
  });
  character.cues$.subscribe((cue) => {
    if (cue.type === 'changed' && GRAVE_REGIONS.includes(cue.region)) player.isUnsaved = true;
  });
}

function publish(serverId, player) {
  // Other clients read a state bag, so it gets the public view alone. Its keys are flat, as nested writes do not replicate.
  const { states, visible, weapons } = player.character.publicView();
  for (const [name, value] of Object.entries({ ...states, visible, weapons })) {
    if (player.bag.get(name) !== value) Player(serverId).state.set(`vitalchart:${name}`, value, true);
    player.bag.set(name, value);
  }
  const { bars, speed, tags } = player.character.view();
  emitNet('vitalchart:hud', serverId, { bars, speed, tags });
}

let lastTickMs = GetGameTimer();
setTick(() => {
  const nowMs = GetGameTimer();
  const hasPassed = (periodMs) => Math.floor(nowMs / periodMs) !== Math.floor(lastTickMs / periodMs);
  const [isNewSecond, isSaveDue] = [hasPassed(1000), hasPassed(SAVE_EVERY_MS)];
  world.advance(Math.min(Math.max(nowMs - lastTickMs, 0), MAX_CATCH_UP_MS));
  lastTickMs = nowMs;
  for (const [serverId, player] of players) {
    if (player.isStale || isNewSecond) publish(serverId, player);
    if (player.isUnsaved || isSaveDue) save(player);
    if (isNewSecond) player.intents = 0;
    player.isStale = player.isUnsaved = false;
  }
});

// A client can send anything, so this goes to `request`, which takes intents only and never throws.
onNet('vitalchart:intent', (intent) => {
  const player = players.get(String(source));
  if (player && ++player.intents <= MAX_INTENTS_PER_SECOND) player.character.request(intent);
});

// For other server resources, which are trusted. A bare `exports` would be taken for that of CommonJS.
globalThis.exports('send', (serverId, command) => players.get(String(serverId))?.character.send(command));
globalThis.exports('view', (serverId) => players.get(String(serverId))?.character.view());

on('playerJoining', () => join(String(source)));
on('playerDropped', () => {
  const player = players.get(String(source));
  if (!player) return;
  players.delete(String(source));
  world.despawn(player.character.id);
  save(player);
});
on('onResourceStop', (name) => {
  if (name === GetCurrentResourceName()) for (const player of players.values()) save(player);
});
// After a restart of the resource, the players are already there.
for (const serverId of getPlayers()) join(serverId);
