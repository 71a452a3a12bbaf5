import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

/** `npm test` leaves out these files, and the tests in others that are tagged `slow`. */
const SLOW = [
  // A browser.
  'test/inspector/page*.test.ts',
  'test/examples/{game-browser,react-hud}.test.ts',
  // Other processes and servers.
  'test/types/*.test.ts',
  'test/tutorials.test.ts',
  'test/src/cli/**/*.test.ts',
  'test/src/server/{colyseus,keeper-processes,store-contract,store-postgres,store-revision,store-sqlite}*.test.ts',
  'test/examples/{cluster,fivem,socket-io}.test.ts',
  // Long random play, and searches of the chart.
  'test/{model,coverage}/**/*.test.ts',
  'test/actors/{activity-links,equal-results}.test.ts',
  'test/inspector/fuzz.test.ts',
  'test/src/predict/random-play.test.ts',
  'test/src/testing/checker.test.ts',
];

export default defineConfig(({ mode }) => ({
  test: {
    // Vitest would leave one core idle, which on two is half the machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Timeouts only catch a hang: no test asserts on real time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    experimental: { fsModuleCache: true },
    tags: [{ name: 'slow', description: 'Long random play, or a sample from the manual' }],
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['test/**/*.test.{js,ts}'],
          exclude: [...configDefaults.exclude, ...SLOW],
          // Files share a thread, so the library loads once. A test must put back any global that it changes.
          pool: 'threads',
          isolate: false,
          restoreMocks: true,
        },
      },
      // A project does not inherit `--mode`, which `npm run test:long` gives.
      { extends: true, mode, test: { name: 'slow', include: SLOW } },
    ],
  },
}));
