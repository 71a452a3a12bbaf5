import type { Command } from 'commander';
import { collect } from '../common/flag-values.js';
import type { SolveOptions } from './action.js';

const HELP = `
Exit status: 0 if a value was found, 1 if none was, 2 for a bad file or bad usage.

Example:
  vitalchart solve sprint.yaml --for gaits.sprint.drain --between 1 20`;

/** Adds `vitalchart solve`. */
export function addSolve(program: Command): void {
  program
    .command('solve')
    .description('find a value of one setting for which a scenario passes')
    .usage('<scenario> --for <path> --between <low> <high> [options]')
    .argument('<scenario>', 'a YAML or JSON scenario file')
    .requiredOption('--for <path>', 'the setting to vary, such as gaits.sprint.drain', collect)
    .requiredOption('--between <ends...>', 'the lowest and the highest value to try: numbers or durations')
    .option('--rules <preset|file>', "start from these rules in place of the scenario's own", collect)
    .option('--set <path=value>', 'change another setting first; may be given several times', collect)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', HELP)
    .action(async (file: string, options: SolveOptions) => (await import('./action.js')).solve(file, options));
}
