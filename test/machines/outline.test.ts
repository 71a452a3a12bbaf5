import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { knownNames } from '../../machines/mistakes/references.js';
import { compileOutlined, outlineOf } from '../../machines/rules/outline.js';
import { compileRules, resolveSettings } from '../../machines/rules/resolve.js';
import { presetNames } from '../../machines/schema/preset-names.js';
import { sitesOf } from '../../machines/schema/sites.js';
import { loadRules } from '../../src/server/index.js';

const files = readdirSync('examples/rules').filter((name) => name.endsWith('.yaml'));

/** All but the functions. */
const dataOf = (rules) =>
  JSON.stringify({ ...rules, toJSON: undefined }, (_, it) => (it instanceof Map || it instanceof Set ? [...it] : it));

it.each([...presetNames, ...files])('a client compiles %s from its outline as the server does', (name) => {
  const settings = resolveSettings(files.includes(name) ? loadRules(`examples/rules/${name}`) : name);
  const outline = outlineOf(sitesOf(settings), knownNames(settings, resolveSettings()));
  const sent = JSON.parse(JSON.stringify([settings, outline]));
  expect(JSON.parse(dataOf(compileOutlined(...sent)))).toEqual(JSON.parse(dataOf(compileRules(settings))));
});
