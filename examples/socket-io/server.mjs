// Characters on socket.io: `createSessions` gives any transport logins, takeovers, limits and saving.
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { createWorld } from 'vitalchart';
import { createKeeper, createMemoryStore, createSessions } from 'vitalchart/server';

const world = createWorld({ rules: 'roleplay' });
const keeper = createKeeper({ store: createMemoryStore(), waitMs: 2000 });
const sessions = createSessions({ world, keeper });
world.run();

const http = createServer();
const io = new Server(http, { maxHttpBufferSize: 4096 });

io.on('connection', (socket) => {
  // This takes the client's word for who it is. A real game checks a token.
  const session = sessions.open(socket.handshake.auth.name, {
    send: (message) => socket.emit('vitals', message),
    close(_code, reason) {
      socket.emit('refused', reason);
      socket.disconnect();
    },
  });
  socket.on('vitals', session.receive).on('disconnect', session.disconnected);
});

http.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${http.address().port}`);
});
