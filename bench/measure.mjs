// Clocks and scales. Run Node with --expose-gc.

/** CPU time of the whole process, so the garbage collector's own threads count too. */
export function cpuUs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

export function quantile(samples, share) {
  return samples.toSorted()[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

/** The CPU µs of one call: the median of five batches. */
export function medianUs(calls, work) {
  const batch = () =>
    cpuUs(() => {
      for (let i = 0; i < calls; i++) work();
    });
  return quantile(Float64Array.from({ length: 5 }, batch), 0.5) / calls;
}

export function heapBytes() {
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Bytes allocated by each call, once compiled. A batch is small enough to need no collection if it allocates little. */
export function allocatedBy(calls, batch) {
  const once = () => {
    const before = heapBytes();
    batch(calls);
    return Math.abs(process.memoryUsage().heapUsed - before) / calls;
  };
  for (let i = 0; i < 20; i++) batch(calls);
  return quantile(Float64Array.from({ length: 5 }, once), 0.5);
}
