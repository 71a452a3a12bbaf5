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

function sourcesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return names.map((name) => posix.join(folder, name.replaceAll('\\', '/')));
}

function importsOf(folder) {
  return sourcesIn(folder).flatMap((file) => {
    const code = readFileSync(file, 'utf8').replace(/\/\*[\s\S]*?\*\//g, '');
    return [
      ...code.matchAll(
        /(\b(?:im|ex)port type [^;']*from |declare module )?(?<=\sfrom |\bimport\s*\(?|declare module )'([^']+)'/g,
      ),
    ].map(([, typesOnly, target]) => ({
      file,
      isForTypes: !!typesOnly,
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

const EDGES = LAYERS.flatMap(importsOf).filter(({ isLocal }) => isLocal);

const upTo = (depth) => (path) => posix.dirname(path).split('/').slice(0, depth).join('/');

it.each([
  ['files', (path) => path.replace(/\.[jt]sx?$/, '')],
  ['folders', posix.dirname],
  ['folders with their subfolders', upTo(2)],
])('has no circle of imports between %s, those of types included', (_, nodeOf) => {
  // Peel off whatever imports nothing that is left. Only circles, and what leans on them, remain.
  let left = EDGES.map(({ file, target }) => [nodeOf(file), nodeOf(target)]).filter(([from, to]) => from !== to);
  for (let size = Infinity; left.length < size; ) {
    size = left.length;
    const [importers, imported] = [0, 1].map((end) => new Set(left.map((edge) => edge[end])));
    left = left.filter(([from, to]) => importers.has(to) && imported.has(from));
  }
  expect(EDGES.length).toBeGreaterThan(500);
  expect([...new Set(left.map((edge) => edge.join(' → ')))]).toEqual([]);
});

it.each(['types', 'engine', 'systems'])('machines/%s imports nothing from above it', (folder) => {
  const order = ['machines/types', 'machines/engine', 'machines/systems'];
  const allowed = order.slice(0, order.indexOf(`machines/${folder}`) + 1);
  const targets = EDGES.filter(({ file }) => file.startsWith(`machines/${folder}/`)).map(({ target }) =>
    upTo(2)(target),
  );
  expect([...new Set(targets)].sort()).toEqual(allowed.sort());
});

it('has at most 20 source files in a folder', () => {
  const folders = LAYERS.flatMap(sourcesIn).map((file) => posix.dirname(file));
  expect([...new Set(folders)].filter((folder) => folders.filter((it) => it === folder).length > 20)).toEqual([]);
});

it.each(Object.entries(PORTABLE))('%s needs nothing but %j', (folder, packages) => {
  expect(importsOf(folder).filter(({ target, isLocal }) => !isLocal && !packages.includes(target))).toEqual([]);
});

it('the predictor loads no package but RxJS, so a client ships no zod, YAML or XState', () => {
  const imports = LAYERS.flatMap(importsOf).filter(({ isForTypes }) => !isForTypes);
  const loaded = new Set(['src/predict/index.ts']);
  for (const from of loaded)
    for (const { file, target, isLocal } of imports)
      if (file === from) loaded.add(isLocal ? target.replace(/\.js$/, '.ts') : `${target} from ${file}`);
  expect(loaded).toContain('machines/systems/flashlight/chart.ts');
  expect([...loaded].filter((it) => it.includes(' from ') && !it.startsWith('rxjs '))).toEqual([]);
});
