import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Timeouts only catch a hang: no test asserts on real time.
  test: { include: ['test/**/*.test.{js,ts}'], testTimeout: 60_000, hookTimeout: 60_000 },
});
