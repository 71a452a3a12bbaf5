import type { Path } from '../../machines/engine/basics/error.js';
import { valueAtPath } from '../../machines/engine/basics/own.js';
import type { RulesInput } from '../../machines/rules/resolve.js';
import { type RulesWarning, warningsAsWritten } from '../../machines/rules/warnings.js';
import type { DataFile } from './data-file.js';
import { type RulesWithFiles, readRules } from './rules-file.js';

/** A warning, with its place in the file that wrote the setting. */
export interface FileWarning extends RulesWarning {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/**
 * The likely mistakes in a rules file, and in any that it extends. A bad file throws, as in `loadRules`.
 *
 * @example
 * for (const { file, line, message } of loadWarnings('rules.yaml')) console.warn(`${file}:${line}: ${message}`);
 */
export function loadWarnings(file: string | URL): FileWarning[] {
  return warningsIn(readRules(file));
}

/** In the order of the files and their lines. */
export function warningsIn({ rules, files, at = [] }: RulesWithFiles): FileWarning[] {
  const first = files[0];
  if (!first) return [];
  const inFile = (data: DataFile, path: Path): Path => (data === first ? [...at, ...path] : path);
  const writerOf = (path: Path): DataFile | undefined => files.find((data) => data.has(inFile(data, path)));
  const written = (path: Path): unknown => {
    const data = writerOf(path);
    return data && valueAtPath(data.value, inFile(data, path));
  };
  const order = (file: string): number => files.findIndex((data) => data.file === file);
  return warningsAsWritten(rules as RulesInput, written)
    .map((warning) => {
      const data = writerOf(warning.path) ?? first;
      return { ...warning, file: data.file, ...data.locate(inFile(data, warning.path)) };
    })
    .sort((a, b) => order(a.file) - order(b.file) || a.line - b.line || a.column - b.column);
}
