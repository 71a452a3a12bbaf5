import { fileURLToPath } from 'node:url';

export default {
  root: fileURLToPath(new URL('.', import.meta.url)),
  logLevel: 'warn',
  build: {
    outDir: '../../../dist/examples/game/page',
    emptyOutDir: true,
    assetsDir: '',
    license: { fileName: 'licenses.txt' },
  },
};
