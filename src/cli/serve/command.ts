import type { Command } from 'commander';

const HELP = `
Authentication:
  Set VITALCHART_TOKEN to a secret of at least 32 characters. It opens the HTTP routes, and signs
  the players' tickets. Without it the server listens on loopback only, makes up a token for the HTTP routes, and
  believes a player's token to be its id.

Example:
  vitalchart serve --rules rules.yaml --db characters.db`;

/** Adds `vitalchart serve`. */
export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run a world with its gateway, store, HTTP routes and inspector')
    .option('--rules <preset|file>', "a preset's name, or a rules file, which is reloaded when it changes", 'default')
    .option('--db <file>', 'the SQLite file of the characters, or :memory: to keep nothing', 'vitalchart.db')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', '7350')
    .option('--origin <url...>', 'web origins whose pages may connect as players')
    .option('--plugins <file>', 'a JavaScript file whose default export is a plugin, or a list of them')
    .option(
      '--host-intents <types>',
      'intents, such as sleep,posture, that only the game may pass on, as with any that names a spot or a target',
      (types: string, earlier: string[] = []) => [...earlier, ...types.split(',').map((type) => type.trim())],
    )
    .option('--prediction', 'let clients predict their own character; they are then sent the rules')
    .option('--save-every <duration>', 'how often every character is saved', '3s')
    .option('--no-others', "do not send players each other's public views")
    .option('--inspector-port <number>', "the inspector's port on 127.0.0.1; 0 takes any free one", '0')
    .option('--control', 'let the inspector send commands, change the rules and pause time')
    .addHelpText('after', HELP)
    .action(async (options) => (await import('./action.js')).serve(options));
}
