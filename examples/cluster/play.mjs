// Ada is arrested in a zone on one process, and is still under arrest in a zone on the other.
import { Client } from 'colyseus.js';
import { mirrorRoom } from 'vitalchart/client';

const [first, second] = (process.env.PORTS ?? '2567,2568')
  .split(',')
  .map((port) => new Client(`ws://127.0.0.1:${port}`));

const north = await first.joinOrCreate('zone', { zone: 'north', name: 'ada' });
const mirror = await mirrorRoom(north);

function report(zone, room) {
  const { states, timers } = mirror.view();
  const left = timers.arrest ? `, ${timers.arrest} ms to go` : '';
  console.log(`${zone}, process ${room.state.pid}: ada is ${states.custody}${left}`);
}
report('north', north);

// Redis sends Bob to the same room, though he asks the other process.
const bob = await second.joinOrCreate('zone', { zone: 'north', name: 'bob' });
bob.send('arrest', 'ada');
console.log(`bob arrests ada: ${await new Promise((resolve) => bob.onMessage('outcome', resolve))}`);

await north.leave();
const south = await second.joinOrCreate('zone', { zone: 'south', name: 'ada' });
await mirrorRoom(south, mirror);
report('south', south);

await Promise.all([bob.leave(), south.leave()]);
