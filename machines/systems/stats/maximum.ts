import { own } from '../../engine/basics/own.js';
import { fixedValueOf } from '../../engine/formulas/compile.js';
import type { Amount } from '../../engine/formulas/term.js';
import type { GaugeSpec } from '../../engine/specs.js';

/** For a formula that the rules' own stats give no value, or none over 0. */
const USUAL_MAX = 100;

/** A gauge's maximum, for its definition. For a formula, `max` is what the rules' own stats make of it. */
export function maximumOf(max: Amount, stats: Readonly<Record<string, Amount>>): Pick<GaugeSpec, 'max' | 'maxFormula'> {
  if (typeof max === 'number') return { max, maxFormula: undefined };
  const values = new Map<string, number | undefined>();
  const statNamed = (name: string): number | undefined => {
    if (!values.has(name)) {
      // Set first, so that a circle of stats ends here. It is refused later.
      values.set(name, undefined);
      const given = own(stats, name);
      values.set(name, typeof given === 'string' ? fixedValueOf(given, statNamed) : given);
    }
    return values.get(name);
  };
  const value = fixedValueOf(max, statNamed) ?? 0;
  return { max: value > 0 && value <= 1e9 ? value : USUAL_MAX, maxFormula: max };
}
