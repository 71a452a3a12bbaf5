#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addChart } from './chart/command.js';
import { addCheck } from './check/command.js';
import { reportFailure } from './common/failure.js';
import { endOnClosedPipe, printableLines } from './common/terminal.js';
import { addDemo } from './demo/command.js';
import { addRules } from './rules/command.js';
import { addRun } from './run/command.js';
import { addServe } from './serve/command.js';
import { addSolve } from './solve/command.js';

const { version, description } = createRequire(import.meta.url)('../../../package.json');

const program = new Command('vitalchart')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
  .showHelpAfterError('(add --help for usage)')
  .addHelpText('after', '\nExample:\n  vitalchart run scenario.yaml --rules roleplay');

// One file for each subcommand, exporting `addName(program)`, which calls `program.command('name')`. It declares
// options only and does `await import()` in its action, so that one subcommand never pays for loading another.
addRun(program);
addSolve(program);
addCheck(program);
addRules(program);
addChart(program);
addDemo(program);
addServe(program);

endOnClosedPipe();
program.parseAsync().catch((error: unknown) => {
  process.exitCode = reportFailure(error);
});
