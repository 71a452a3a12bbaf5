// One zone of a small game, in which anyone may tie up or arrest anyone else.
import { Room } from '@colyseus/core';
import { schema } from '@colyseus/schema';
import { createWorld } from 'vitalchart';
import { bindRoom } from 'vitalchart/server';

const Body = schema({ id: 'string', visible: 'boolean', gait: 'string', bonds: 'string', custody: 'string' });
const State = schema({ pid: 'number', seconds: 'number', bodies: { map: Body } });

/** Gives the room class. All the rooms of a process share its keeper. */
export function defineZone(keeper) {
  return class Zone extends Room {
    state = new State({ pid: process.pid, seconds: 0 });
    world = createWorld({ rules: 'roleplay' });
    // The schema tells everyone of the others, so the mirrors need not.
    vitals = bindRoom(this, { world: this.world, keeper, sees: () => [] });

    onCreate() {
      this.world.seconds$.subscribe(() => this.state.seconds++);
      this.vitals.publicViews$.subscribe(({ id, view }) => this.show(id, view));
      this.vitals.errors$.subscribe((error) => console.error(error.message));
      this.onMessage('tie', (client, target) =>
        this.order(client, target, (by) => ({ type: 'tie', by, duration: '1s' })),
      );
      this.onMessage('arrest', (client, target) => this.order(client, target, () => ({ type: 'arrest' })));
    }

    // This takes the client's word for who it is. A real game checks a token in `onAuth`, and uses `client.auth`.
    async onJoin(client, { name }) {
      await this.vitals.join(client, name);
    }

    async onLeave(client, how) {
      await this.vitals.leave(client, how);
    }

    onDispose() {
      return this.vitals.close();
    }

    show(id, view) {
      // A key such as `__proto__` would break the schema's encoder for the whole room.
      const key = `#${id}`;
      const { bodies } = this.state;
      if (!view) return void bodies.delete(key);
      if (!bodies.has(key)) bodies.set(key, new Body({ id }));
      const { gait, bonds, custody } = view.states;
      bodies.get(key).assign({ visible: view.visible, gait, bonds, custody });
    }

    /** The client names a target and no more: the command is the server's own. */
    async order(client, targetId, commandBy) {
      const actor = this.vitals.characterOf(client);
      const target = this.world.characters.find(({ id }) => id === targetId);
      if (
        !actor ||
        !target?.publicView().visible ||
        actor.is('incapacitated') ||
        !target.send(commandBy(actor.id)).ok
      ) {
        return client.send('outcome', 'refused');
      }
      // Confirm only what would survive a crash.
      const outcome = await keeper.save(target).then(
        () => 'saved',
        () => 'lost',
      );
      client.send('outcome', outcome);
    }
  };
}
