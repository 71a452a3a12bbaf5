import type { World } from '../../index.js';
import { Bot, type Script } from './bot.js';
import { ROLES, type Role } from './roles.js';

const BOTS_FOR_EACH_SPOT = 20;
/** These never rest. The others take turns, about as many at a time, so that a big crowd still runs at 16×. */
const LEADS = 150;
const TYPICAL_PLAY_MS = 30_000;

/** Spawns bots, each named for the system that it shows off. They live on game time, so they pause with it. */
export function addBots(world: World, count: number, seed: string): void {
  const roles = ROLES.filter(({ needs }) => needs?.(world.rules) ?? true);
  for (const kind of Object.keys(world.rules.hiding?.spots ?? {})) {
    world.spots.add({ id: kind, kind, slots: 1 + Math.floor(count / BOTS_FOR_EACH_SPOT) });
  }
  const bots = new Map<string, Bot>();
  const lives = Array.from({ length: count }, (_, index) => {
    const role = roles[index % roles.length] as Role;
    const bot = new Bot(world, `${role.name}-${1 + Math.floor(index / roles.length)}`, seed);
    bots.set(bot.character.id, bot);
    const restMs = index < LEADS ? 0 : (count / LEADS - 1) * TYPICAL_PLAY_MS;
    // A crowd starts out of step, and the first few at once.
    const wakeAt = world.now + bot.between(0, Math.min(index * 150, 15_000) + restMs);
    const parts = roles.filter((_, other) => other % count === index % roles.length);
    return { script: live(bot, parts, restMs), wakeAt };
  });
  world.use({
    name: 'taser',
    gates: { recapacitate: ({ id, age }) => (age < (bots.get(id)?.tasedUntil ?? 0) ? 'tased' : undefined) },
  });
  world.ticks$.subscribe((now) => {
    for (const life of lives) if (life.wakeAt <= now) life.wakeAt = now + (life.script.next().value ?? Infinity);
  });
}

/** With fewer bots than roles, each plays several in turn. */
function* live(bot: Bot, roles: readonly Role[], restMs: number): Script {
  for (let turn = 0; ; turn++) {
    if (bot.is('down')) bot.send({ type: 'respawn' });
    yield* (roles[turn % roles.length] as Role).play(bot);
    bot.move('walk');
    yield* bot.wait(bot.between(1, 4));
    bot.move('idle');
    yield 500 + restMs;
  }
}
