import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { rulesSources } from '../../inspector/rules-source.js';
import { invalid, type Path, quote, VitalchartError } from '../../machines/engine/basics/error.js';
import { isRecord } from '../../machines/engine/basics/own.js';
import {
  changesInFile,
  extendRules,
  type RulesInput,
  resolveProfile,
  resolveRules,
} from '../../machines/rules/resolve.js';
import { presetNames } from '../../machines/schema/preset-names.js';
import type { RuleNames, WithNames } from '../../machines/schema/rule-names.js';
import type { Rules } from '../../machines/schema/schema.js';
import { type DataFile, readDataFile } from './data-file.js';
import { FileError } from './file-error.js';

/** The most files in one chain of `extends`. */
const MAX_FILES = 32;

/** Rules with the files that they were read from: first the one that was named, then each that it extends. */
export interface RulesWithFiles {
  rules: Rules;
  files: DataFile[];
  /** Where they stand in the first file, if that is a scenario. */
  at?: Path;
}

/** How far a chain of `extends` has been followed. */
interface Trail {
  /** The rules files that wait for this one. */
  files: readonly string[];
  onFile?: ((file: string) => void) | undefined;
  /** For the file of a profile: the rules of its world. */
  world?: Rules | undefined;
}

/**
 * Reads a YAML or JSON rules file, and any that it extends, and resolves it. A bad file throws a `FileError` that
 * names file, line and cause. For a strict world, give it the `Names` that `vitalchart rules FILE --types` prints.
 *
 * @example
 * const world = createWorld({ rules: loadRules('rules.yaml') });
 */
export function loadRules<Names extends RuleNames = RuleNames>(file: string | URL): WithNames<Rules, Names> {
  return readRules(file).rules;
}

/** As `loadRules`. `onFile` is told of each file that is extended before it is read, even of one that is missing. */
export function readRules(file: string | URL, onFile?: (file: string) => void): RulesWithFiles {
  return readChain(file, { files: [], onFile });
}

/**
 * The rules that a preset's name or a file's path stands for. A preset wins over a file of the same name.
 * A relative path starts at the folder of `namedIn`, the file that gave it, or else at the working directory.
 */
export function readPresetOrFile(source: string, namedIn?: string, world?: Rules): RulesWithFiles {
  const file = fileNamed(source, namedIn);
  if (file === undefined) return { rules: resolveRules(source as RulesInput), files: [] };
  if (namedIn !== undefined) expectFile(file, source, []);
  return readChain(file, { files: [], world });
}

/** Rules that stand at `at` inside a scenario file. */
export function inlineRules(
  settings: Record<string, unknown>,
  data: DataFile,
  at: Path,
  world?: Rules,
): RulesWithFiles {
  const { rules = resolveOver(world, settings), files = [] } = extendFile(settings, data, at, { files: [] }) ?? {};
  return { rules, files: [data, ...files], at };
}

function resolveOver(world: Rules | undefined, settings: RulesInput): Rules {
  return world ? (resolveProfile(world, settings) as Rules) : resolveRules(settings);
}

function readChain(location: string | URL, trail: Trail): RulesWithFiles {
  const data = readDataFile(location);
  return data.check((value) => {
    if (!isRecord(value)) {
      throw invalid('invalidRules', [], `expected settings such as "extends: roleplay", got ${quote(value)}`);
    }
    if (Array.isArray(value.steps)) throw invalid('invalidRules', ['steps'], 'this is a scenario, not a rules file');
    const extended = extendFile(value, data, [], { onFile: trail.onFile, files: [...trail.files, data.file] });
    const rules = extended?.rules ?? resolveOver(trail.world, value);
    if (value.extends === undefined) changesInFile.set(rules, value);
    const { file, text, parser } = data;
    rulesSources.set(rules, {
      file,
      text,
      parser,
      parent: extended && { name: value.extends, rules: extended.parent },
    });
    return { rules, files: [data, ...(extended?.files ?? [])] };
  });
}

/** Resolves settings whose `extends` names a file. The files given back are those that they extend. */
function extendFile(
  settings: Record<string, unknown>,
  data: DataFile,
  at: Path,
  trail: Trail,
): (RulesWithFiles & { parent: Rules }) | undefined {
  const source = settings.extends;
  if (typeof source !== 'string') return undefined;
  const file = fileNamed(source, data.file);
  if (file === undefined) return undefined;
  expectNoCircle(file, trail.files);
  trail.onFile?.(file);
  expectFile(file, source, ['extends']);
  const { rules, files } = readChain(file, trail);
  try {
    return { rules: extendRules(rules, settings) as Rules, files, parent: rules };
  } catch (error) {
    throw error instanceof VitalchartError ? placeInherited(error, data, at, files) : error;
  }
}

/** A change can break a setting that is only written in a file further up. The error then names both places. */
function placeInherited(error: VitalchartError, data: DataFile, at: Path, parents: DataFile[]): VitalchartError {
  const path = [...at, ...error.path];
  const parent = data.has(path) ? undefined : parents.find((each) => each.has(error.path));
  if (!parent) return error;
  const cause = `${error.message} (after the changes in ${data.file}:${data.locate(path).line})`;
  return new FileError(parent.file, cause, parent.locate(error.path), error);
}

/** The path that `source` stands for. Nothing for a preset, nor for a bare word that is no file: a mistyped preset. */
function fileNamed(source: string, namedIn: string | undefined): string | undefined {
  if (source === '' || presetNames.some((name) => name === source)) return undefined;
  // A file saved on Windows should load everywhere.
  const written = namedIn === undefined ? source : source.replaceAll('\\', '/');
  const file = namedIn === undefined || isAbsolute(written) ? written : join(dirname(namedIn), written);
  return /^\w+$/.test(source) && !existsSync(file) ? undefined : file;
}

function expectFile(file: string, source: string, at: Path): void {
  if (existsSync(file)) return;
  throw invalid('invalidRules', at, `no such file: ${quote(source)}, from the folder of this one`);
}

function expectNoCircle(file: string, waiting: readonly string[]): void {
  const start = waiting.findIndex((each) => resolve(each) === resolve(file));
  if (start !== -1) {
    const circle = [...waiting.slice(start), file].join(' → ');
    throw invalid('invalidRules', ['extends'], `these files extend each other in a circle: ${circle}`);
  }
  // This also ends a circle that runs through a symbolic link.
  if (waiting.length >= MAX_FILES) {
    throw invalid('invalidRules', ['extends'], `more than the limit of ${MAX_FILES} files extend one another`);
  }
}
