import * as z from 'zod';
import { isRecord } from '../../../machines/engine/basics/own.js';
import { callback, validate } from '../../../machines/engine/basics/validate.js';
import type { Plugin } from '../../../machines/machine/plugins.js';
import { type RulesInput, resolveRules } from '../../../machines/rules/resolve.js';
import type { CheckProgress, CheckResult, Finding } from './findings.js';
import { gapsOf } from './gaps.js';
import { type Group, groupsOf, nameOf } from './model/groups.js';
import { Sandbox } from './model/sandbox.js';
import { explore } from './search/explore.js';
import { type Invariant, Suspects } from './suspects.js';
import { withoutRepeats } from './traps.js';
import { unreachableStates } from './unreachable.js';
import { confirm } from './witness.js';

/** Options of `checkRules`. */
export interface CheckOptions {
  /** Your own plugins. Their gates are asked about states in any order, so must answer from their arguments alone. */
  plugins?: readonly Plugin[];
  /** What must be true of every state, by name. */
  invariants?: Readonly<Record<string, Invariant>>;
  /** How many systems that act on each other are explored together, from 1 to 6; 3 by default. */
  together?: number;
  /** The search is cut off after this many states; 1,000,000 by default. */
  maxStates?: number;
  /** Called after each group. */
  onProgress?: (progress: CheckProgress) => void;
}

const optionsSchema = z.strictObject({
  plugins: z.array(z.unknown()).optional(),
  invariants: z.custom(isRecord, 'expected a function for each name').optional(),
  together: z.int().min(1).max(6).default(3),
  maxStates: z.int().min(1).default(1_000_000),
  onProgress: callback.optional(),
});

/** The share of `maxStates` that the search for one way out may use. */
const ESCAPE_SHARE = 0.05;

/**
 * Searches rules for soft-locks, dead ends, blocked commands, unreachable states, flapping and broken invariants. Bad rules or
 * options throw a `VitalchartError`.
 *
 * @example
 * const { clean, findings } = checkRules(loadRules('rules.yaml'), { plugins: [taser] });
 */
export function checkRules(input: RulesInput, options: CheckOptions = {}): CheckResult {
  const { together, maxStates } = validate(optionsSchema, options, 'invalidArgument');
  const { plugins = [], onProgress } = options;
  const invariants = Object.entries(options.invariants ?? {});
  for (const [name, invariant] of invariants) validate(callback, invariant, 'invalidArgument', ['invariants', name]);
  const rules = resolveRules(input);
  const sandbox = new Sandbox(rules, plugins);
  const suspects = new Suspects(sandbox, invariants, Math.ceil(maxStates * ESCAPE_SHARE));

  const done = new Map<string, Group>();
  const cutOff: string[] = [];
  // Exploring shows what plugins and invariants read, which may call for more groups.
  while (cutOff.length === 0) {
    const { groups, isWhole } = groupsOf(sandbox.links, together, plugins.length + invariants.length > 0);
    const left = groups.filter((group) => !done.has(nameOf(group)));
    if (!isWhole) cutOff.push('There are too many groups of systems to list; explore fewer together.');
    if (left.length === 0) break;
    const total = done.size + left.length;
    for (const group of left) {
      if (!explore(sandbox, group, suspects, maxStates - suspects.states)) {
        cutOff.push(`The limit of ${maxStates} states was reached with ${total - done.size} of ${total} groups left.`);
        break;
      }
      done.set(nameOf(group), group);
      onProgress?.({ groupsDone: done.size, groups: total, states: suspects.states });
    }
  }

  const all = sandbox.rules.regions.reduce((sum, { states }) => sum + states.size, 0);
  const reached = [...sandbox.reached.values()].reduce((sum, states) => sum + states.size, 0);
  // Some states take two systems to reach, as a slide takes a sprint.
  const unreachable = cutOff.length === 0 && together > 1 ? unreachableStates(sandbox) : [];
  if (together === 1 && reached < all) cutOff.push('Unreached states were not judged, as no systems were combined.');
  for (const names of suspects.traps.undecided) cutOff.push(`The search for a way out of ${names} met its limit.`);
  const findings: Finding[] = [];
  for (const suspect of [...withoutRepeats([...suspects.found.values()]), ...unreachable]) {
    const finding = confirm(suspect, { rules, plugins, invariants: new Map(invariants) });
    if (finding) findings.push(finding);
    else cutOff.push(`A real world did not confirm this; does a plugin or invariant keep state? ${suspect.message}`);
  }
  return {
    clean: findings.length === 0 && cutOff.length === 0,
    findings,
    coverage: {
      groups: [...done.values()].map((group) => group.map(({ name }) => name)),
      states: suspects.states,
      chartStates: { reached, total: all },
      cutOff,
      notCovered: gapsOf(sandbox, suspects.traps.unjudged),
    },
  };
}
