// The host of a cops-and-robbers server. It keeps positions and inventory; all the rest is in ../rules/city.yaml.
import { createWorld } from 'vitalchart';
import { createGateway, loadRules } from 'vitalchart/server';

const REACH = 100;
const STREET = { x: 0, y: 0 };
const PRISON = { x: 1000, y: 0 };
/** The item that an activity uses up, and how many. */
const PRICES = new Map([
  ['bail', ['cash', 500]],
  ['bandage', ['bandage', 1]],
  ['drink', ['beer', 1]],
  ['lockpick', ['lockpick', 1]],
]);
const STARTING_ITEMS = { cash: 600, bandage: 2, beer: 3, lockpick: 1 };

/** `options` are the gateway's: at least `server` and `authenticate`. The caller runs the world. */
export function createCity(options) {
  const world = createWorld({ rules: loadRules(new URL('../rules/city.yaml', import.meta.url)) });
  const gateway = createGateway({ ...options, world });
  const bodies = new Map();
  // In the character's own data, so an item is saved in the same write as what it paid for.
  const itemsOf = (character) => character.data ?? STARTING_ITEMS;

  world.spawns$.subscribe((it) => bodies.set(it.id, { ...(it.is('arrested') ? PRISON : STREET), heading: 0 }));
  world.despawns$.subscribe(({ id }) => bodies.delete(id));

  // Asked when an activity starts, and again when it completes.
  function begin(character, { activity, target }) {
    const [mine, theirs] = [bodies.get(character.id), bodies.get(target)];
    // One answer for the distant and the absent, or it would tell who is online.
    if (target && !(theirs && Math.hypot(mine.x - theirs.x, mine.y - theirs.y) <= REACH)) return 'tooFar';
    const [item, count] = PRICES.get(activity) ?? [];
    return item && itemsOf(character)[item] < count ? 'missingItem' : undefined;
  }
  world.use({ name: 'city', gates: { begin } });

  world.cues$.subscribe((cue) => {
    if (cue.type === 'confiscate') Object.assign(bodies.get(cue.id), PRISON);
    // Both sides hear `completed`, and only the actor pays.
    if (cue.type !== 'completed' || cue.id !== cue.actor || !PRICES.has(cue.activity)) return;
    const [item, count] = PRICES.get(cue.activity);
    const character = world.get(cue.id);
    character.setData({ ...itemsOf(character), [item]: itemsOf(character)[item] - count });
  });

  // A client says which way it faces, in radians. The rules say how fast it goes.
  gateway.messages$.subscribe(({ player, data }) => {
    if (Number.isFinite(data?.heading)) bodies.get(player.id).heading = data.heading;
  });

  world.ticks$.subscribe(() => {
    for (const [id, body] of bodies) {
      const character = world.get(id);
      if (character.is('arrested')) continue;
      const distance = (character.speed() * world.rules.tick) / 1000;
      body.x += Math.cos(body.heading) * distance;
      body.y += Math.sin(body.heading) * distance;
      if (character.is('activity.escort') || character.is('activity.carry'))
        Object.assign(bodies.get(character.view().activity.target), { x: body.x, y: body.y });
    }
    for (const { id, character, send } of gateway.players.values())
      send({ ...bodies.get(id), items: itemsOf(character) });
  });

  return { world, gateway };
}
