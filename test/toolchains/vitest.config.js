export default { test: { include: ['*.check.ts'], testTimeout: 120_000, hookTimeout: 120_000 } };
