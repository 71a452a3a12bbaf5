// docs/rules-reference.md, from the schema and the default preset. `npm run generate` writes it.
import { resolveRules } from '../dist/src/index.js';
import { REACTION_KEYS, settingsTree } from './rules-schema.mjs';

const root = settingsTree();
const nodeAt = (path) => path.split('.').reduce((node, key) => (key === 'NAME' ? node.item : node.fields[key]), root);

/**
 * A group of keys that the rules take in several places: those that the sections at `paths` have in common.
 * It is listed once, under the setting `under` or else at the end, and every use links to it.
 */
function shape(title, about, paths, under) {
  const [first, ...others] = paths.map((path) => nodeAt(path).fields);
  const fields = Object.entries(first).filter(([key, field]) => others.every((other) => isSame(field, other[key])));
  return { title, about, fields, under };
}

const isSame = (a, b) => b !== undefined && a.about === b.about && typeName(a) === typeName(b);

const SHAPES = [
  shape('Stamina state', 'Where a state of stamina starts and ends.', ['stamina.low', 'stamina.exhausted'], 'stamina'),
  shape('Speed range', 'A speed that grows with stamina.', ['speed.walk', 'speed.run'], 'speed'),
  shape('Gait', 'What every gait takes.', ['gaits.idle', 'gaits.sprint'], 'gaits'),
  shape('Posture size', 'What every posture takes.', ['posture.standing', 'posture.prone'], 'posture'),
  shape('Stress tier', 'Where a tier starts.', ['stress.tiers.uneasy', 'stress.tiers.panicked'], 'stress'),
  shape('Gauge options', 'How a gauge is saved and shown.', ['health', 'needs.NAME']),
  shape('Threshold', 'A comparison of a gauge with a number.', ['needs.NAME.bands.NAME', 'effects.NAME.until']),
  shape('Traits', 'What something does to a character while it is active. See [traits](rules.md#traits).', [
    'stamina.low',
    'modifiers.NAME',
  ]),
];

// Stamina states and stress tiers also share the traits, which have a table of their own.
const TRAITS = SHAPES.at(-1);
for (const each of SHAPES.slice(0, -1))
  each.fields = each.fields.filter(([key]) => !TRAITS.fields.some(([trait]) => trait === key));

const link = (title) => `[${title.toLowerCase()}](#${title.toLowerCase().replaceAll(' ', '-')})`;

function typeName({ kind, item, values, takesFormula }) {
  if (takesFormula) return kind === 'list' ? 'condition' : `${kind} or formula`;
  if (kind === 'choice') return values.join(', ');
  if (kind === 'command') return 'command type';
  if (kind === 'json') return 'map of anything';
  if (item?.kind === 'reaction') return '[reaction](#reaction)';
  if (item?.item?.kind === 'reaction') return 'map of [reactions](#reaction)';
  if (kind === 'map') return item.takesFormula ? 'map of numbers or formulas' : 'map';
  if (kind !== 'list' || item.kind === 'section') return kind;
  return item.kind === 'choice' ? `list of: ${typeName(item)}` : `list of ${typeName(item)}s`;
}

function shown(value, kind) {
  if (value === undefined) return '';
  if (kind === 'duration' && value > 0) {
    if (value < 1000) return `\`${value}ms\``;
    return value % 60_000 === 0 ? `\`${value / 60_000}m\`` : `\`${value / 1000}s\``;
  }
  if (kind === 'map') return Object.keys(value).join(', ');
  const text = JSON.stringify(value).replaceAll('"', '').replaceAll(',', ', ').replaceAll(':', ': ');
  return text === '[]' ? '' : `\`${text}\``;
}

const defaultOf = (node, preset) => shown(preset === undefined ? node.fallback : preset, node.kind);

/** The table rows of a setting and of all within it. Each use of a shape is added to `uses`, and gets a link instead. */
function rows(node, path, preset, uses) {
  const { kind, about = '', fields, item } = node;
  if (item?.kind === 'section') {
    const [entry, ...inner] = rows(item, kind === 'map' ? `${path}.NAME` : `${path}[]`, undefined, uses);
    return [[path, kind, defaultOf(node, preset), about], ...(entry[1] ? [entry] : []), ...inner];
  }
  if (kind !== 'section') return [[path, typeName(node), defaultOf(node, preset), about]];

  const shapes = SHAPES.filter((each) => each.fields.every(([key, field]) => isSame(field, fields[key])));
  uses.push(...shapes.map((each) => ({ shape: each, path, fields, preset })));
  const shared = shapes.flatMap((each) => each.fields.map(([key]) => key));
  const own = Object.entries(fields).filter(([key]) => !shared.includes(key));
  const isOff = (preset === undefined ? node.fallback : preset) === null;
  return [
    [path, shapes.map(({ title }) => link(title)).join(', '), isOff ? '`null`' : '', about],
    ...own.flatMap(([key, field]) => rows(field, `${path}.${key}`, preset?.[key], uses)),
  ];
}

function table(head, lines) {
  const line = (cells) => `|${cells.map((cell) => (cell ? ` ${cell} ` : ' ')).join('|')}|\n`;
  const body = lines.map(([name, ...cells]) => line([`\`${name}\``, ...cells]));
  return [line(head), `|${'---|'.repeat(head.length)}\n`, ...body].join('');
}

const settingsTable = (lines) => table(['Setting', 'Type', 'Default', 'Meaning'], lines);

/** A shape's keys, then the defaults that differ from one use to another. */
function shapeText({ title, about, fields }, uses) {
  const defaultAt = (use, key) => defaultOf(use.fields[key], use.preset?.[key]);
  const varying = fields
    .filter(([key, { kind }]) => kind !== 'section' && new Set(uses.map((use) => defaultAt(use, key))).size > 1)
    .map(([key]) => key);
  const keys = fields.flatMap(([key, field]) =>
    varying.includes(key)
      ? [[key, typeName(field), 'see below', field.about]]
      : rows(uses[0].fields[key], key, uses[0].preset?.[key], []),
  );
  const defaults = uses
    .map((use) => [use.path, ...varying.map((key) => defaultAt(use, key))])
    .filter(([, ...cells]) => cells.some(Boolean));
  const defaultsTable = table(['Default in', ...varying.map((key) => `\`${key}\``)], defaults);
  return [`### ${title}\n\n${about}\n`, settingsTable(keys), ...(varying.length > 0 ? [defaultsTable] : [])];
}

export function rulesReference() {
  const preset = resolveRules('default');
  const uses = [];
  const all = Object.entries(root.fields).map(([key, field]) => [key, rows(field, key, preset[key], uses)]);
  const sections = all.filter(([, lines]) => lines.length > 1);
  const shapesUnder = (key) =>
    SHAPES.filter(({ under }) => under === key).flatMap((each) =>
      shapeText(
        each,
        uses.filter((use) => use.shape === each),
      ),
    );
  return [
    `# Rules reference

This page lists every setting of a [rules file](rules.md), with its value in the \`default\` preset. \`vitalchart rules PRESET\`
prints the values of any preset.

- A *duration* is milliseconds, or text such as \`1m30s\`.
- A *condition* is a [formula](rules.md#formulas), or a list of [tags](rules.md#tags), any one of which satisfies it.
- In a path, \`NAME\` is a name that you choose, and \`[]\` is an item of a list.
- A link under Type leads to a group of keys that several settings take. Those keys go directly under the setting, as in
  \`gaits.sprint.drain\`.

Sections: ${['General', ...sections.map(([key]) => key), 'Shared keys'].map(link).join(', ')}.

<!-- Generated from the settings in machines/ by \`npm run generate\`. -->
`,
    '## General\n',
    settingsTable(all.filter(([, lines]) => lines.length === 1).flatMap(([, lines]) => lines)),
    ...sections.flatMap(([key, lines]) => [`## ${key}\n`, settingsTable(lines), ...shapesUnder(key)]),
    '## Shared keys\n',
    ...shapesUnder(undefined),
    `### Reaction

A list of [commands](mechanics.md#commands) that the rules send to the character. See [reactions](rules.md#reactions). An entry has the
command's own fields, and these:
`,
    table(['Key', 'Meaning'], Object.entries(REACTION_KEYS)),
  ].join('\n');
}
