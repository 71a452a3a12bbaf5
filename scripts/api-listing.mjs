// The public surface as text: every export with the types that it leans on, every flag, and every rules setting.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'vite';
import { settingsTree } from './rules-schema.mjs';

/** Derived from the rules schema, and listed as settings instead. */
const LISTED_AS_SETTINGS = new Set(['Rules', 'RulesOverrides']);
const modules = new Map();

/** A declaration file's own declarations, and where its other names come from. */
function moduleAt(file) {
  if (modules.has(file)) return modules.get(file);
  const source = readFileSync(file, 'utf8');
  const module = { declared: new Map(), imported: new Map(), exported: [] };
  for (const statement of parseSync(file, source).program.body) {
    const node = statement.declaration ?? statement;
    const name = (node.id ?? node.declarations?.[0].id)?.name;
    if (name) {
      const text = source
        .slice(node.start, node.end)
        .replace(/\s*\/\*[\s\S]*?\*\//g, '')
        .replace(/^declare /, '');
      module.declared.set(name, { text, isDocumented: source.slice(0, statement.start).trimEnd().endsWith('*/') });
    }
    if (!statement.source?.value.startsWith('.')) continue;
    const from = join(dirname(file), statement.source.value.replace(/\.js$/, '.d.ts'));
    const all = () => moduleAt(from).exported.map((name) => ({ local: { name }, exported: { name } }));
    for (const { imported, local, exported } of statement.specifiers ?? all()) {
      module.imported.set((exported ?? local).name, [from, (imported ?? local).name]);
      if (exported) module.exported.push(exported.name);
    }
  }
  modules.set(file, module);
  return module;
}

function lookUp(file, name) {
  const { declared, imported } = moduleAt(file);
  if (declared.has(name)) return { file, name, ...declared.get(name) };
  return imported.has(name) ? lookUp(...imported.get(name)) : undefined;
}

/** The exports of each subpath. */
export function publicExports() {
  const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports).filter(
    ([, target]) => target.types,
  );
  return entries.map(([subpath, { types }]) => [
    `vitalchart${subpath.slice(1)}`,
    moduleAt(join(types))
      .exported.sort()
      .map((name) => lookUp(join(types), name)),
  ]);
}

function declarations() {
  const bySubpath = publicExports();
  const reached = new Map(bySubpath.flatMap(([, all]) => all).map((found) => [`${found.file} ${found.name}`, found]));
  const exported = reached.size;
  for (const { file, name, text } of reached.values()) {
    const used = LISTED_AS_SETTINGS.has(name) ? [] : (text.match(/\b[A-Z]\w*|(?<=typeof )\w+/g) ?? []);
    for (const found of used.map((word) => lookUp(file, word))) {
      if (found && !reached.has(`${found.file} ${found.name}`)) reached.set(`${found.file} ${found.name}`, found);
    }
  }
  const leanedOn = [...reached.values()].slice(exported).sort((a, b) => (a.text < b.text ? -1 : 1));
  return [...bySubpath, ['Reached through the types above', leanedOn]].map(([title, all]) => [
    title,
    all.map(({ name, text }) => (LISTED_AS_SETTINGS.has(name) ? `type ${name}` : text)),
  ]);
}

function flags() {
  const help = (...args) =>
    execFileSync(process.execPath, ['dist/src/cli/main.js', ...args, '--help'], { encoding: 'utf8' });
  const commands = [
    ...help()
      .split('Commands:')[1]
      .split('\n\n')[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ]
    .map(([, name]) => name)
    .sort();
  return commands.map((name) => {
    const text = help(name);
    const options = [...text.matchAll(/^ {2}(?:-\w, )?(--[\w-]+(?: [<[]\S+)?)/gm)].map(([, flag]) => flag);
    return [text.match(/Usage: (.*)/)[1], ...options].join(' ');
  });
}

function settings({ kind, fields, item, values }, path) {
  if (fields) return Object.entries(fields).flatMap(([key, field]) => settings(field, path ? `${path}.${key}` : key));
  if (item) return settings(item, kind === 'map' ? `${path}.*` : `${path}[]`);
  return [`${path}: ${values && values.length <= 8 ? values.join(' | ') : kind}`];
}

export function apiListing() {
  const parts = [...declarations(), ['Command line', flags()], ['Rules settings', settings(settingsTree(), '')]];
  return parts.map(([title, lines]) => `# ${title}\n\n${lines.join('\n')}\n`).join('\n');
}
