// A game server in a process of its own, steered over IPC by the storage tests. It runs the built package.
import { copyFileSync } from 'node:fs';
import { setImmediate as turn } from 'node:timers/promises';
import { VirtualTimeScheduler } from 'rxjs';
import { createWorld } from 'vitalchart';
import { createKeeper, openPostgresStore, openSqliteStore } from 'vitalchart/server';

const { file, url, table, options } = JSON.parse(process.argv[2]);
const store = file ? await openSqliteStore(file) : await openPostgresStore(url, { table });
const world = createWorld({ rules: 'default', seed: 1 });
let writes = 0;
const counted = {
  ...store,
  write(...args) {
    writes++;
    return store.write(...args).finally(() => writes--);
  },
};
const keeper = createKeeper({ store: counted, ...options });
keeper.lost$.subscribe(({ id }) => process.send({ event: 'lost', id }));
keeper.errors$.subscribe(({ code }) => process.send({ event: 'error', code }));

const methods = {
  run: () => void world.run(),
  advance: (ms) => void world.advance(ms),
  view: (id) => world.get(id)?.view(),
  join: async (id, joinOptions) => (await keeper.join(world, id, joinOptions)).view(),
  leave: (id) => keeper.leave(world.get(id)),
  close: () => keeper.close(),

  async send(id, command) {
    const character = world.get(id);
    character.send(command);
    await keeper.save(character);
  },

  // Passes coins around until killed, while a backup copies the file.
  async trade(count) {
    const crowd = await Promise.all(Array.from({ length: count }, (_, n) => keeper.join(world, `c${n}`)));
    for (let round = 1; ; round++) {
      for (const [n, payer] of crowd.entries()) {
        const payee = crowd[(n * 7 + round) % count];
        payer.setData((payer.data ?? 0) - n);
        payee.setData((payee.data ?? 0) + n);
        if (n % 50 === 0) await turn();
      }
      if (file) copyFileSync(file, `${file}.copy`);
      crowd[0].send({ type: 'arrest', duration: 1000, extend: true });
      void keeper.save(crowd[0]).then(() => process.send({ event: 'acknowledged', round }));
      await keeper.whenSaved(crowd[1]);
    }
  },

  // Between two writes: a process that stops inside a SQLite transaction keeps the whole file locked.
  async stall() {
    while (writes > 0) await turn();
    process.kill(process.pid, 'SIGSTOP');
  },

  // Plays until killed. Game time waits for the disk, so that how old a save is does not depend on the machine.
  async playHard(count) {
    const clock = new VirtualTimeScheduler();
    const busy = createKeeper({ ...options, store: counted, scheduler: clock });
    const crowd = await Promise.all(Array.from({ length: count }, (_, n) => busy.join(world, `c${n}`)));
    for (const character of crowd) character.send({ type: 'move', gait: 'sprint' });

    for (const [n, victim] of crowd.entries()) {
      world.advance(100);
      process.send({ event: 'tick', age: victim.view().age });
      const type = n % 2 ? 'arrest' : 'kill';
      victim.send({ type });
      void busy.save(victim).then(() => process.send({ event: 'acknowledged', id: victim.id, type }));
      clock.maxFrames = clock.frame + 100;
      do {
        clock.flush();
        await turn();
      } while (writes > 0 || clock.actions[0]?.delay <= clock.maxFrames);
      clock.frame = clock.maxFrames;
    }
  },
};

process.on('message', async ({ call, method, args }) => {
  try {
    process.send({ call, value: await methods[method](...args) });
  } catch (error) {
    process.send({ call, error: { code: error.code, message: error.message } });
  }
});
process.on('disconnect', () => process.exit());
process.send({ event: 'ready' });
