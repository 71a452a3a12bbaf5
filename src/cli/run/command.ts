import { type Command, Option } from 'commander';
import { collect } from '../common/flag-values.js';
import type { RunOptions } from './action.js';

const HELP = `
Exit status: 0 if every check holds (under every seed), 1 if one fails, 2 for a bad file or bad usage.

Examples:
  vitalchart run sprint.yaml --rules survival --plot sprint.svg
  vitalchart run sprint.yaml --set gaits.sprint.drain=5,7,9
  vitalchart run duel.yaml --seeds 1000 --plot duel.svg`;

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
    .option('--seed <seed>', "play under this seed in place of the scenario's own")
    .addOption(
      new Option('--seeds <count>', 'play under the seeds from 1 to this, and sum up').conflicts(['seed', 'every']),
    )
    .addOption(new Option('--json', 'print the result as JSON').conflicts('csv'))
    .option('--csv', 'print the timeline as CSV, with a column for each gauge, stat and effect')
    .option('--every <duration>', 'also list the gauges this often, for example 10s')
    .option('--plot <file.svg>', 'also draw gauges, stats, effects and states over time; with --seeds, histograms')
    .addHelpText('after', HELP)
    .action(async (file: string, options: RunOptions) => (await import('./action.js')).run(file, options));
}
