import { Document, isCollection, isSeq } from 'yaml';
import type { Scenario } from '../../../machines/scenario.js';
import { type CheckResult, type Finding, isTrap } from '../../testing/checker/findings.js';
import { clockText } from '../common/clock.js';
import { commandText } from '../common/timeline-text.js';

type Report = Omit<CheckResult, 'findings'> & { findings: (Finding & { file: string })[] };

const TITLES: Readonly<Record<Finding['kind'], string>> = {
  softLock: 'Soft-lock',
  deadEnd: 'Dead end',
  blocked: 'Blocked command',
  unreachable: 'Unreachable state',
  flapping: 'Flapping band',
  invariant: 'Broken invariant',
  error: 'Error',
};

const TRAP_HINT = 'If only your game is meant to end such a state, give it `needsHelp: true` in the rules.';

/** The findings, what was covered, and the verdict. */
export function reportLines({ clean, findings, coverage }: Report, source: string): string[] {
  const { groups, states, chartStates, cutOff, notCovered = [] } = coverage;
  const systems = new Set(groups.flat()).size;
  const sizes = [...new Set(groups.map(({ length }) => length))].sort((a, b) => a - b);
  const bySize = sizes.map((size) => `${groups.filter(({ length }) => length === size).length} of ${size}`);
  const count = `${findings.length} ${findings.length === 1 ? 'finding' : 'findings'}`;
  const verdict = clean ? 'clean' : cutOff.length > 0 ? `INCOMPLETE, with ${count} so far` : count;
  return [
    ...findings.flatMap(findingLines),
    ...(findings.some(isTrap) ? [TRAP_HINT, ''] : []),
    `Covered ${states} states, with gauges bucketed at their thresholds.`,
    `Explored ${systems} systems in ${groups.length} groups (${bySize.join(', ') || 'none'}); other combinations were not.`,
    `Reached ${chartStates.reached} of the chart's ${chartStates.total} states.`,
    ...notCovered.map((gap) => `Not covered: ${gap}`),
    ...cutOff.map((reason) => `Cut off: ${reason}`),
    `${source}: ${verdict}.`,
  ];
}

function findingLines({ kind, message, states, gauges, scenario, file }: Report['findings'][number]): string[] {
  const arrival = scenario.steps.findIndex(({ expect }) => expect);
  const way = scenario.steps.slice(0, arrival + 1);
  const moves = way.flatMap(({ at, send, news }, index) => {
    const waitMs = Number(at) - Number(way[index - 1]?.at ?? 0);
    return [
      ...(waitMs > 0 ? [`wait ${clockText(waitMs)}`] : []),
      ...(send ? [commandText(send)] : []),
      ...(news ? [`${news.actor}'s ${news.activity} is ${news.event}`] : []),
    ];
  });
  const rows = [
    ['states', states.join(', ')],
    ['gauges', gauges.join(', ')],
    [kind === 'unreachable' ? 'tried' : 'way in', moves.join('; ') || 'spawn'],
    ['replay', `vitalchart run ${file}`],
  ];
  const details = rows.flatMap(([label, text]) => (text ? [`  ${label?.padEnd(6)}  ${text}`] : []));
  return [`${TITLES[kind]}: ${message}`, ...details, ''];
}

/** A scenario as YAML, with a line for each step. */
export function scenarioText(scenario: Scenario): string {
  const steps = scenario.steps.map(({ at, ...step }) => ({ at: clockText(Number(at)), ...step }));
  const document = new Document({ ...scenario, steps }, { aliasDuplicateObjects: false });
  const list = document.get('steps');
  if (isSeq(list)) for (const step of list.items) if (isCollection(step)) step.flow = true;
  return document.toString({ lineWidth: 0 });
}
