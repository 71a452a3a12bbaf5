import { type Command, Option } from 'commander';
import { collect } from '../common/flag-values.js';
import type { RunOptions } from './action.js';

const HELP = `
Exit status: 0 if every check holds, 1 if one fails, 2 for a bad file or bad usage.

Examples:
  vitalchart run sprint.yaml --rules survival --plot sprint.svg
  vitalchart run sprint.yaml --set gaits.sprint.drain=5,7,9`;

/** Adds `vitalchart run`. */
export function addRun(program: Command): void {
  program
    .command('run')
    .description('play a scenario file and print what happens')
    .argument('<scenario>', 'a YAML or JSON scenario file')
    .option(
      '--rules <preset|file>',
      "play under these rules in place of the scenario's own; give several to compare them",
      collect,
    )
    .option('--set <path=value>', 'change a setting; give several values, as in a=1,2,3, to compare them', collect)
    .addOption(new Option('--json', 'print the result as JSON').conflicts('csv'))
    .option('--csv', 'print the timeline as CSV, with a column for each gauge')
    .option('--every <duration>', 'also list the gauges this often, for example 10s')
    .option('--plot <file.svg>', 'also draw gauges, thresholds and states over time')
    .addHelpText('after', HELP)
    .action(async (file: string, options: RunOptions) => (await import('./action.js')).run(file, options));
}
