import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, it } from 'vitest';

const LAYERS = ['src', 'machines', 'actors', 'client', 'files', 'checker', 'server', 'inspector', 'cli'];
/** These four bundle for a browser, a worker or FiveM. */
const PORTABLE = {
  src: ['zod'],
  machines: ['zod', 'xstate'],
  actors: ['zod', 'xstate', 'rxjs'],
  client: ['zod', 'xstate', 'rxjs'],
};

function importsOf(layer) {
  const files = readdirSync(layer, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return files.flatMap((name) => {
    const file = join(layer, name);
    const code = readFileSync(file, 'utf8').replace(/\/\*[\s\S]*?\*\//g, '');
    return [...code.matchAll(/(?:\bfrom|\bimport)\s*\(?'([^']+)'/g)].map(([, target]) => ({ file, target }));
  });
}

it.each(LAYERS.filter((layer) => existsSync(layer)))('%s imports only from the layers before it', (layer) => {
  const allowed = [...LAYERS.slice(0, LAYERS.indexOf(layer) + 1), 'package.json'];
  // The demo serves the example game.
  if (layer === 'cli') allowed.push('examples');
  const local = importsOf(layer).filter(({ target }) => target.startsWith('.'));
  expect(local.length).toBeGreaterThan(0);
  expect(
    local.filter(({ file, target }) => !allowed.includes(relative('.', join(dirname(file), target)).split(sep)[0])),
  ).toEqual([]);
});

it.each(Object.entries(PORTABLE).filter(([layer]) => existsSync(layer)))(
  '%s needs nothing but %j',
  (layer, packages) => {
    expect(importsOf(layer).filter(({ target }) => !target.startsWith('.') && !packages.includes(target))).toEqual([]);
  },
);
