import { type Command, Option } from 'commander';
import { collect } from '../common/flag-values.js';
import type { RulesOptions } from './action.js';

/** Adds `vitalchart rules`. */
export function addRules(program: Command): void {
  program
    .command('rules')
    .description('check rules and print them with every setting filled in')
    .argument('<preset|file>', "a preset's name, or a YAML or JSON rules file")
    .option('--diff <preset|file>', 'list only the settings that these other rules change', collect)
    .option('--json', 'print JSON in place of YAML')
    .addOption(new Option('--types', 'print their names as TypeScript, for a strict world').conflicts(['diff', 'json']))
    .addHelpText(
      'after',
      '\nExamples:\n  vitalchart rules survival > my-rules.yaml\n  vitalchart rules survival --diff my-rules.yaml\n  vitalchart rules my-rules.yaml --types > names.ts',
    )
    .action(async (source: string, options: RulesOptions) => (await import('./action.js')).printRules(source, options));
}
