const WIDTH = 30;

/** Runs `work` under a bar on standard error, if that is a terminal. `work` calls `done` for each of `total` parts. */
export function withProgress<T>(total: number, work: (done: () => void) => T): T {
  if (!process.stderr.isTTY) return work(() => {});
  let count = 0;
  let drawnAt = -Infinity;
  try {
    return work(() => {
      count++;
      if (performance.now() - drawnAt < 100) return;
      drawnAt = performance.now();
      const bar = '#'.repeat(Math.floor((WIDTH * count) / total)).padEnd(WIDTH, '-');
      process.stderr.write(`\r[${bar}] ${count} of ${total}`);
    });
  } finally {
    process.stderr.write('\r\u001b[K');
  }
}
