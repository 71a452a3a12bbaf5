import { describeChart } from '../../../inspector/chart/describe.js';
import { chartMermaid } from '../../../inspector/chart/mermaid.js';
import { chartSvg } from '../../../inspector/chart/svg.js';
import type { Chart } from '../../../inspector/chart/types.js';
import { createCharacterMachine } from '../../../machines/character.js';
import { readAndWarn } from '../common/warn.js';

const WRITERS = {
  svg: chartSvg,
  mermaid: chartMermaid,
  json: (chart: Chart): string => `${JSON.stringify(chart, null, 2)}\n`,
};

export type ChartFormat = keyof typeof WRITERS;

/** Prints the chart of the machine that these rules really build. */
export function printChart(source: string, format: ChartFormat): void {
  process.stdout.write(WRITERS[format](describeChart(createCharacterMachine(readAndWarn(source)))));
}
