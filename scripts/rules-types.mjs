// The published declarations that are derived from the built package.

import { resolveSettings } from '../dist/machines/rules/resolve.js';
import { presetNames } from '../dist/machines/schema/preset-names.js';
import { namesOfParts } from '../dist/machines/schema/rule-names.js';
import { sitesOf } from '../dist/machines/schema/sites.js';
import { SYSTEMS } from '../dist/machines/systems/list.js';
import { COOLDOWNS, TIMERS } from '../dist/src/testing/scenario/view-shape.js';
import { EXTENDS, NARROW, settingsTree } from './rules-schema.mjs';

function typeOf({ kind, fields, item, values, takesFormula }, indent) {
  if (kind === 'section') return `{\n${membersOf(fields, `${indent}  `)}${indent}}`;
  if (kind === 'map') return `{ [name: string]: ${typeOf(item, indent)} | null | undefined }`;
  if (kind === 'list') return `ReadonlyArray<${typeOf(item, indent)}>${takesFormula ? ' | string | boolean' : ''}`;
  if (kind === 'reaction' || kind === 'json') return 'Readonly<Record<string, unknown>>';
  if (kind === 'command')
    return [...values.map((it) => `'${it}'`), ...NARROW.map((it) => `\`${it}.\${string}\``)].join(' | ');
  if (kind === 'choice') return values.map((value) => `'${value}'`).join(' | ');
  return { duration: 'number | string', number: 'number | string', boolean: 'boolean', name: 'string' }[kind];
}

function membersOf(fields, indent) {
  return Object.entries(fields)
    .map(
      ([key, field]) =>
        `${indent}/** ${field.about} */\n${indent}${key}?: ${typeOf(field, indent)} | null | undefined;\n`,
    )
    .join('');
}

/** The type in machines/schema/input.ts spelt out, so that an editor can show each setting's description. */
export function rulesTypes() {
  return `import type { PresetName } from './preset-names.js';
/** Changes to a preset, or to other rules. Maps merge, lists replace, and null removes. */
export type RulesOverrides = {
  $schema?: string;
  /** ${EXTENDS} It may also be other rules. */
  extends?: PresetName | RulesOverrides | null;
${membersOf(settingsTree().fields, '  ')}};
`;
}

const OPTIONAL = SYSTEMS.filter(({ isOptional }) => isOptional).map(({ name }) => name);
const union = (names) => names.map((name) => `'${name}'`).join(' | ') || 'never';

function partsOf(system) {
  const { name, regions = [] } = system;
  const always = regions.filter(({ isOn }) => !isOn);
  const switched = regions.filter(({ isOn }) => isOn).map((region) => [region.name, namesOfParts([], [region])]);
  return [[name, namesOfParts([system], always)], ...switched];
}

/** Resolved rules with nothing left but their entries, the tags that they grant, and what they switch off. */
function outlineOf(rules) {
  const outline = { flags: rules.flags };
  const reach = (path) => path.reduce((part, key) => (part[key] ??= {}), outline);
  for (const path of [['needs'], ['actions'], ['stats'], ['damage', 'kinds']])
    for (const name of Object.keys(path.reduce((part, key) => part[key], rules))) reach([...path, name]);
  for (const { path, value } of sitesOf(rules).traits) reach(path).tags = value.tags;
  for (const system of OPTIONAL) if (rules[system] === null) outline[system] = null;
  if (rules.stress?.hallucinations === null) reach(['stress']).hallucinations = null;
  return outline;
}

/** The types in machines/typed/built-in.ts spelt out, so that nobody keeps a second list of names. */
export function builtInTypes() {
  const parts = SYSTEMS.flatMap(partsOf).map(([part, names]) => {
    const kinds = Object.entries(names).map(([kind, all]) => `${kind}: ${union(all)}`);
    return `  ${part}: { ${kinds.join('; ')} };\n`;
  });
  const outlines = [...presetNames, null].map(
    (name) => `  ${name ?? 'none'}: ${JSON.stringify(outlineOf(resolveSettings({ extends: name })))};\n`,
  );
  return `export type BuiltInParts = {\n${parts.join('')}};
export type OptionalSystem = ${union(OPTIONAL)};
export type BuiltInTimer = ${union(TIMERS)};
export type BuiltInCooldown = ${union(COOLDOWNS)};
export type PresetOutlines = {\n${outlines.join('')}};
`;
}
