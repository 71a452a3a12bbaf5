import type { Scenario } from '../../../machines/scenario.js';

/** Something wrong with a set of rules. */
export interface Finding {
  /**
   * - `softLock`: it can never again be awake and move.
   * - `deadEnd`: it can move, but stays exhausted or incapacitated for ever.
   * - `blocked`: a command is refused for ever.
   * - `unreachable`: nothing leads to a state.
   * - `flapping`: a band, a modifier or a state comes and goes by itself.
   * - `invariant`: one of yours does not hold.
   * - `error`: a gate throws, the rules never settle, or reactions feed each other.
   */
  kind: 'softLock' | 'deadEnd' | 'blocked' | 'unreachable' | 'flapping' | 'invariant' | 'error';
  /** What is wrong, in English. */
  message: string;
  /** The states involved, as tags: `region.state`, or the name of an effect, flag or modifier. */
  states: string[];
  gauges: string[];
  /** The name of the invariant, for that kind. */
  invariant?: string;
  /** For `blocked`, the command as `blocks` would name it: `consume`, or `act.jump`. */
  command?: string;
  /** The fewest commands found that show it. It has been played in a real world, and needs none of your plugins. */
  scenario: Scenario;
}

/** Whether it is something that a character cannot get out of. */
export function isTrap({ kind }: Pick<Finding, 'kind'>): boolean {
  return kind === 'softLock' || kind === 'deadEnd' || kind === 'blocked';
}

/** What a check looked at. */
export interface Coverage {
  /** The systems that were explored together, for each group. */
  groups: string[][];
  /** The states visited, summed over the groups. */
  states: number;
  /** Of the states of the chart's regions, how many were entered and how many there are. */
  chartStates: { reached: number; total: number };
  /** Why the search is not complete. Empty if it is. */
  cutOff: string[];
  /** What it could only sample, or never brought about, each after its place in the rules. Rules can be clean even so. */
  notCovered?: string[];
}

/** What `checkRules` gives: plain JSON, and what `vitalchart check --json` prints. */
export interface CheckResult {
  /** There are no findings, and the search was not cut off. */
  clean: boolean;
  findings: Finding[];
  coverage: Coverage;
}

/** How far a check has come. The count of groups can grow, as plugins and invariants are seen to read more. */
export interface CheckProgress {
  groupsDone: number;
  groups: number;
  states: number;
}
