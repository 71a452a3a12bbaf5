/** Rules as the YAML text of the page's editor. What it accepts, `loadRules` reads to the same rules. */
import { Document, isScalar, visit } from 'yaml';
import { VitalchartError } from '../machines/engine/basics/error.js';
import { isRecord } from '../machines/engine/basics/validate.js';
import { compactRules } from '../machines/rules/compact.js';
import { type RulesInput, resolveRules } from '../machines/rules/resolve.js';
import { warningsAsWritten } from '../machines/rules/warnings.js';
import type { Rules } from '../machines/schema/schema.js';
import { valueAtPath } from '../machines/schema/walk.js';
import type { Problem } from './protocol.js';
import { TextFault } from './text/fault.js';
import { type Parsed, parseText } from './text/parse.js';
import { parseYaml } from './text/yaml.js';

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
  try {
    return resolve(parseText(text, parseYaml));
  } catch (error) {
    if (!(error instanceof TextFault)) throw error;
    return { problem: { ...error.span, message: error.message } };
  }
}

function resolve(parsed: Parsed | undefined): Reading {
  if (!isRecord(parsed?.value)) {
    throw new TextFault('Expected settings such as "extends: roleplay"', parsed?.spanAt([]));
  }
  const { value, spanAt } = parsed;
  try {
    const rules = resolveRules(value as RulesInput);
    const warnings = warningsAsWritten(rules, (path) => valueAtPath(value, path))
      .map(({ path, message }) => ({ ...spanAt(path), message }))
      .sort((a, b) => a.from - b.from);
    return { rules, warnings };
  } catch (error) {
    throw error instanceof VitalchartError ? new TextFault(error.message, spanAt(error.path)) : error;
  }
}
