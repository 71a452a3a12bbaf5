import { fileURLToPath } from 'node:url';

export default {
  root: fileURLToPath(new URL('.', import.meta.url)),
  // Relative, so that a proxy can serve the page under any path.
  base: './',
  logLevel: 'warn',
  build: {
    outDir: '../../dist/inspector/page',
    emptyOutDir: true,
    assetsDir: '',
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.txt' },
  },
};
