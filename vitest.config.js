import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{js,ts}'],
    // Vitest would leave one core idle, which on two is half the machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Timeouts only catch a hang: no test asserts on real time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    experimental: { fsModuleCache: true },
  },
});
