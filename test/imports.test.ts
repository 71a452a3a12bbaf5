import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';

const LAYERS = ['machines', 'actors', 'inspector', 'src'];
/** These bundle for a browser, a worker or FiveM. */
const PORTABLE = {
  machines: ['zod', 'xstate'],
  actors: ['zod', 'xstate', 'rxjs'],
  'src/client': ['zod', 'xstate', 'rxjs'],
  'src/predict': ['rxjs'],
};

function importsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return files.flatMap((name) => {
    const file = posix.join(folder, name.replaceAll('\\', '/'));
    const code = readFileSync(file, 'utf8').replace(/\/\*[\s\S]*?\*\//g, '');
    return [...code.matchAll(/(?:\sfrom |\bimport\s*\(?)'([^']+)'/g)].map(([, target]) => ({
      file,
      target: target.startsWith('.') ? posix.join(posix.dirname(file), target) : target,
      isLocal: target.startsWith('.'),
    }));
  });
}

it.each(LAYERS)('%s imports only from the layers before it', (layer) => {
  const allowed = [...LAYERS.slice(0, LAYERS.indexOf(layer) + 1), 'package.json'];
  // The demo serves the example game.
  const isDemo = ({ file, target }) => file.startsWith('src/cli/') && target.startsWith('examples/');
  const local = importsOf(layer).filter(({ isLocal }) => isLocal);
  expect(local.length).toBeGreaterThan(0);
  expect(local.filter((it) => !allowed.includes(it.target.split('/')[0]) && !isDemo(it))).toEqual([]);
});

it('has no circle of imports, those of types included', () => {
  const bare = (path) => path.replace(/\.[jt]sx?$/, '');
  const edges = LAYERS.flatMap(importsOf).filter(({ isLocal }) => isLocal);
  // Peel off the files that import nothing that is left. Only circles, and what leans on them, remain.
  let left = edges.map(({ file, target }) => [bare(file), bare(target)]);
  for (let size = Infinity; left.length < size; ) {
    size = left.length;
    const [importers, imported] = [0, 1].map((end) => new Set(left.map((edge) => edge[end])));
    left = left.filter(([from, to]) => importers.has(to) && imported.has(from));
  }
  expect(edges.length).toBeGreaterThan(500);
  expect(left.map((edge) => edge.join(' → '))).toEqual([]);
});

it.each(Object.entries(PORTABLE))('%s needs nothing but %j', (folder, packages) => {
  expect(importsOf(folder).filter(({ target, isLocal }) => !isLocal && !packages.includes(target))).toEqual([]);
});
