// Characters on socket.io: `createFeeds` is the server's half of the mirror, for any transport.
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { createWorld } from 'vitalchart';
import { createFeeds, createKeeper, createMemoryStore, whenFreeToLeave } from 'vitalchart/server';

const world = createWorld({ rules: 'roleplay' });
const keeper = createKeeper({ store: createMemoryStore(), waitMs: 2000 });
const feeds = createFeeds(world);
world.run();

const http = createServer();
const io = new Server(http, { maxHttpBufferSize: 4096 });

io.on('connection', async (socket) => {
  let character;
  try {
    // This takes the client's word for who it is. A real game checks a token, in `io.use`.
    character = await keeper.join(world, socket.handshake.auth.name);
  } catch (error) {
    socket.emit('refused', error.code);
    return socket.disconnect();
  }
  if (socket.disconnected) return keeper.leave(character);

  const feed = feeds.open(character, (message) => socket.emit('vitals', message));
  let [count, second] = [0, 0];
  socket.on('vitals', (message) => {
    // socket.io limits no rate, so allow 100 messages a second.
    const now = Math.floor(performance.now() / 1000);
    [count, second] = [now === second ? count + 1 : 1, now];
    if (count > 100 || !feed.receive(message)) socket.disconnect();
  });
  socket.on('disconnect', () => {
    feed.close();
    // Not while someone ties it up or takes it to jail, or disconnecting would be an escape.
    whenFreeToLeave(world, character).subscribe(() => keeper.leave(character));
  });
  // The cues end when the character leaves the world, whatever the cause.
  character.cues$.subscribe({ complete: () => socket.disconnect() });
});

http.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${http.address().port}`);
});
