// Starts a server process for each port. One that dies is not replaced, so that you can watch the other take over.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const { REDIS_URL, DATABASE_URL, PORTS = '2567,2568' } = process.env;
if (!REDIS_URL || !DATABASE_URL) {
  console.error('Set REDIS_URL and DATABASE_URL, such as redis://127.0.0.1:6379 and postgres://game@127.0.0.1/game');
  process.exit(2);
}

const script = fileURLToPath(new URL('server.mjs', import.meta.url));
const children = PORTS.split(',').map((PORT) => {
  const child = spawn(process.execPath, [script], { env: { ...process.env, PORT }, stdio: 'inherit' });
  child.on('exit', (code, signal) => {
    console.log(`Process ${child.pid} ended (${signal ?? code})`);
    if (code !== 0) process.exitCode = 1;
  });
  return child;
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    for (const child of children) child.kill('SIGTERM');
  });
}
