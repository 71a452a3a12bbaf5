/** Rules as the YAML text of the page's editor. What it accepts, `loadRules` reads to the same rules. */
import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { type Path, quote, VitalchartError } from '../machines/engine/basics/error.js';
import { isRecord } from '../machines/engine/basics/validate.js';
import { compactRules } from '../machines/rules/compact.js';
import { type RulesInput, resolveRules } from '../machines/rules/resolve.js';
import { warningsAsWritten } from '../machines/rules/warnings.js';
import type { Rules } from '../machines/schema/schema.js';
import { valueAtPath } from '../machines/schema/walk.js';
import type { Problem } from './protocol.js';

/** The rules that a text stands for, or what is wrong with it. */
export type Reading =
  | { rules: Rules; warnings: Problem[]; problem?: undefined }
  | { rules?: undefined; warnings?: undefined; problem: Problem };

/** The nearest preset, and what differs from it. */
export function textOf(rules: Rules): string {
  const input = compactRules(rules);
  const document = new Document(typeof input === 'string' ? { extends: input } : input, {
    aliasDuplicateObjects: false,
  });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

export function readRulesText(text: string): Reading {
  // The library's check for duplicate keys takes quadratic time, so `slipIn` makes its own.
  const document = parseDocument(text, {
    schema: 'core',
    merge: true,
    uniqueKeys: false,
    stringKeys: true,
    resolveKnownTags: false,
    prettyErrors: false,
  });
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) return { problem: { from: error.pos[0], to: error.pos[1], message: `Not valid YAML: ${error.message}` } };
  try {
    const problem = slipIn(document);
    if (problem) return { problem };
    const value: unknown = document.toJS();
    if (!isRecord(value))
      return { problem: problemAt(document.contents, 'Expected settings such as "extends: roleplay"') };
    const rules = resolveRules(value as RulesInput);
    const warnings = warningsAsWritten(rules, (path) => valueAtPath(value, path))
      .map(({ path, message }) => problemAt(nodeAt(document, path), message))
      .sort((a, b) => a.from - b.from);
    return { rules, warnings };
  } catch (cause) {
    if (cause instanceof VitalchartError) return { problem: problemAt(nodeAt(document, cause.path), cause.message) };
    // Aliases and merge keys are only checked as they are resolved.
    return { problem: problemAt(undefined, `Not valid YAML: ${(cause as Error).message}`) };
  }
}

/** What YAML would let pass, though it is hardly ever meant. */
function slipIn(document: Document): Problem | undefined {
  let problem: Problem | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key, value } of items) {
        const name = isScalar(key) ? (key.source ?? '') : '';
        // A blank is null, which would remove the setting from a running game.
        const isBlank = !value || (isScalar(value) && value.value === null && value.source === '');
        if (isBlank) problem ??= problemAt(key, `${quote(name)} has no value; give it one, or write null or {}`);
        if (seen.has(name)) problem ??= problemAt(key, `${quote(name)} is given twice`);
        seen.add(name);
      }
    },
  });
  return problem;
}

/** The key or list item at a path, or else the nearest that holds it. */
function nodeAt(document: Document, path: Path): unknown {
  let value: unknown = document.contents;
  let found: unknown;
  for (const step of path) {
    const pair = isMap(value) ? value.items.find(({ key }) => isScalar(key) && key.source === String(step)) : undefined;
    value = isSeq(value) ? value.items[Number(step)] : pair?.value;
    found = pair?.key ?? value ?? found;
  }
  return found;
}

function problemAt(node: unknown, message: string): Problem {
  const [from, to] = (isNode(node) && node.range) || [0, 0];
  return { from, to, message };
}
