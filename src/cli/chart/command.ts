import { type Command, Option } from 'commander';
import type { ChartFormat } from './action.js';

/** Adds `vitalchart chart`. */
export function addChart(program: Command): void {
  program
    .command('chart')
    .description("print a character's statechart: its regions, states, transitions and guards")
    .argument('[preset|file]', "a preset's name, or a YAML or JSON rules file", 'default')
    .addOption(new Option('--format <format>', 'what to print').choices(['svg', 'mermaid', 'json']).default('svg'))
    .addHelpText('after', '\nExample:\n  vitalchart chart roleplay --format svg > chart.svg')
    .action(async (source: string, { format }: { format: ChartFormat }) =>
      (await import('./action.js')).printChart(source, format),
    );
}
