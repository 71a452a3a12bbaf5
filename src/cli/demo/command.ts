import type { Command } from 'commander';
import type { DemoOptions } from './action.js';

/** Adds `vitalchart demo`. */
export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('run a world of bots, with the inspector to watch and poke them and a game to play')
    .option('--rules <preset|file>', "a preset's name, or a YAML or JSON rules file", 'default')
    .option('--bots <count>', 'how many bots', '36')
    .option(
      '--port <port>',
      "the inspector's port on 127.0.0.1, with the game on the next; 0 picks free ones (default: 7351, or a free one)",
    )
    .option('--seed <seed>', 'decides what the bots do', '1')
    .option('--db <file>', "a SQLite file for the game's players, so that jail outlasts a restart", ':memory:')
    .addHelpText('after', '\nExample:\n  vitalchart demo --rules horror --bots 200')
    .action(async (options: DemoOptions) => (await import('./action.js')).runDemo(options));
}
