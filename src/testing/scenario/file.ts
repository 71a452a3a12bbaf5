import { resolve } from 'node:path';
import { rulesSources } from '../../../inspector/rules-source.js';
import { invalid, type Path, quote } from '../../../machines/engine/basics/error.js';
import { isRecord } from '../../../machines/engine/basics/own.js';
import type { Scenario } from '../../../machines/scenario.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { type DataFile, readDataFile } from '../../files/data-file.js';
import { inlineRules, type RulesWithFiles, readPresetOrFile } from '../../files/rules-file.js';
import { checkScenario } from './check.js';
import { SCENARIO_LIMITS } from './schema.js';
import { within } from './within.js';

/**
 * Reads a YAML or JSON scenario, with any rules files that it names, and checks all of it. A bad file throws a
 * `FileError` that names file, line and cause.
 *
 * @example
 * const result = playScenario(loadScenario('scenarios/arrest.yaml'));
 */
export function loadScenario(file: string | URL): Scenario {
  const data = readDataFile(file);
  const scenario = followRulesFiles(data);
  data.check(() => checkScenario(scenario));
  return scenario as unknown as Scenario;
}

/** The profiles that extend a file that their scenario's own rules are read from. */
export const profilesOnSharedFile: WeakSet<object> = new WeakSet();

/** A scenario file's contents, unchecked, with the rules files that it names read in. `rules` replace its own. */
export function followRulesFiles(
  data: DataFile,
  rules?: Rules,
  onRead?: (read: RulesWithFiles) => void,
): Record<string, unknown> {
  let world = rules;
  let worldFiles = [(rules && rulesSources.get(rules)?.file) ?? []].flat().map((file) => resolve(file));
  const follow = (source: unknown, at: Path): unknown => {
    if (typeof source !== 'string' && !isRecord(source)) return source;
    const base = at[0] === 'profiles' ? world : undefined;
    const read = within(at, () =>
      typeof source === 'string' ? readPresetOrFile(source, data.file, base) : inlineRules(source, data, at, base),
    );
    const files = read.files.filter((each) => each !== data).map(({ file }) => resolve(file));
    if (at[0] === 'rules') [world, worldFiles] = [read.rules, files];
    else if (files.some((file) => worldFiles.includes(file))) profilesOnSharedFile.add(read.rules);
    onRead?.(read);
    // Rules that are written here and extend no file stay as they are written.
    return read.at && read.files.length === 1 ? source : read.rules;
  };

  return data.check((value) => {
    if (!isRecord(value)) throw invalid('invalidScenario', [], `expected a map with \`steps\`, got ${quote(value)}`);
    if ('extends' in value && !Array.isArray(value.steps)) {
      throw invalid('invalidScenario', ['extends'], 'this is a rules file, not a scenario');
    }
    const scenario = { ...value };
    if (rules || 'rules' in value) scenario.rules = rules ?? follow(value.rules, ['rules']);
    const profiles = isRecord(value.profiles) ? Object.entries(value.profiles) : [];
    // Too many are refused later, with none of their files read.
    if (profiles.length > 0 && profiles.length <= SCENARIO_LIMITS.profiles) {
      scenario.profiles = Object.fromEntries(profiles.map(([name, each]) => [name, follow(each, ['profiles', name])]));
    }
    return scenario;
  });
}
