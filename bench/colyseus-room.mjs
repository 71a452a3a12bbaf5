// What a game would write without vitalchart: stamina and three needs in a loop, sent by Colyseus's schema.
import { Room } from '@colyseus/core';
import { StateView, schema } from '@colyseus/schema';
import { TICK_MS } from './workloads.mjs';

const NEEDS = ['hunger', 'thirst', 'hygiene'];
const own = { type: 'float32', view: true };
const Player = schema({ gait: 'string', stamina: own, hunger: own, thirst: own, hygiene: own });
const Town = schema({ players: { map: Player } });

export class HandWrittenRoom extends Room {
  onCreate({ size }) {
    this.maxClients = size;
    this.patchRate = TICK_MS;
    this.state = new Town();
    this.setSimulationInterval(() => this.tick(), TICK_MS);
    this.clock.setInterval(() => this.starve(), 1000);
    this.onMessage('intent', (client, { ref, intent }) => {
      client.send('verdict', { ref, ok: obey(this.state.players.get(client.sessionId), intent) });
    });
  }

  onJoin(client) {
    const player = Object.assign(new Player(), { gait: 'idle', stamina: 100, hunger: 100, thirst: 100, hygiene: 100 });
    this.state.players.set(client.sessionId, player);
    client.view = new StateView();
    client.view.add(player);
  }

  tick() {
    for (const player of this.state.players.values()) {
      if (player.gait !== 'sprint') player.stamina = Math.min(player.stamina + 0.15, 100);
      else if (player.stamina > 1) player.stamina -= 0.35;
      else player.gait = 'walk';
    }
  }

  starve() {
    for (const player of this.state.players.values()) for (const need of NEEDS) player[need] -= 0.05;
  }
}

function obey(player, { type, gait }) {
  if (type === 'move') player.gait = gait;
  else if (player.stamina < 5) return false;
  else player.stamina -= 5;
  return true;
}
