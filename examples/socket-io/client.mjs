// Jumps until it is exhausted. Run it again, and the character is still exhausted.
import { firstValueFrom } from 'rxjs';
import { io } from 'socket.io-client';
import { createMirror } from 'vitalchart/client';

const [url = 'http://127.0.0.1:3000', name = 'ada'] = process.argv.slice(2);
const socket = io(url, { auth: { name } });
const mirror = createMirror({ send: (message) => socket.emit('vitals', message) });
socket.on('vitals', mirror.receive);
socket.on('disconnect', mirror.disconnected);
socket.on('refused', fail).on('connect_error', fail);

function fail(reason) {
  console.error(`Not connected: ${reason}`);
  process.exit(1);
}

const view = await firstValueFrom(mirror.changes$);
console.log(`${name}'s stamina is ${view.states.stamina}`);
let verdict;
do verdict = await mirror.request({ type: 'act', action: 'jump' });
while (verdict.ok);
console.log(`No more jumps: ${verdict.vetoes.map(({ reason }) => reason).join(', ')}`);
socket.close();
