// Builds the package into dist/.
import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'vite';

rmSync('dist', { recursive: true, force: true });
execSync('tsc', { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
await build({ configFile: 'inspector/page/vite.config.js' });
