// Builds the package into dist/.
import { execSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
chmodSync('dist/src/cli/main.js', 0o755);

// These read the compiled rules schema.
const { jsonSchema } = await import('./rules-schema.mjs');
const { builtInTypes, rulesTypes } = await import('./rules-types.mjs');
writeFileSync('dist/rules.schema.json', `${JSON.stringify(jsonSchema(), null, 2)}\n`);
writeFileSync('dist/machines/schema/input.d.ts', rulesTypes());
writeFileSync('dist/machines/typed/built-in.d.ts', builtInTypes());

await build({ configFile: 'inspector/page/vite.config.js' });
await build({ configFile: 'examples/game/page/vite.config.js' });
