// FiveM loads no ES modules, so the resource and everything it imports become one CommonJS file.
import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  build: {
    target: 'es2022',
    minify: false,
    lib: { entry: 'server.mjs', formats: ['cjs'], fileName: () => 'server.js' },
  },
});
