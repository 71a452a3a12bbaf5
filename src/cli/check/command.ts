import type { Command } from 'commander';
import type { CheckFlags } from './action.js';

const HELP = `
It looks for soft-locks, dead ends, blocked commands, unreachable states and flapping, and writes a scenario for each finding.
Exit status: 0 if clean, 1 with findings, 2 for a bad file or bad usage, 3 if cut off with no finding.

Example:
  vitalchart check rules.yaml --out findings`;

/** Adds `vitalchart check`. */
export function addCheck(program: Command): void {
  program
    .command('check')
    .description('search rules for ways to trap a player')
    .argument('<preset|file>', "a preset's name, or a YAML or JSON rules file")
    .option('--out <folder>', "where to write the findings' scenarios", 'findings')
    .option('--json', 'print the result as JSON')
    .option('--together <count>', 'how many systems that act on each other to explore at once (default: 3)')
    .option('--max-states <count>', 'cut the search off after this many states (default: 1000000)')
    .option('--quiet', 'show no progress')
    .addHelpText('after', HELP)
    .action(async (source: string, flags: CheckFlags) => (await import('./action.js')).check(source, flags));
}
