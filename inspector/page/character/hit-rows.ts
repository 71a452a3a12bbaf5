/** A hit's path in words. */
import type { HitStep } from '../../../machines/systems/damage/trace.js';
import type { Hit } from '../../protocol.js';
import { exactText, signedText } from '../common/words.js';

export interface HitRow {
  name: string;
  detail: string;
  /** What it did to the amount, as `×0.5` or `−12`. Empty if nothing. */
  change: string;
  left: string;
}

const NAMES = {
  sent: 'sent',
  outgoing: 'attacker',
  resistances: 'resistances',
  armour: 'worn',
  absorbed: 'hiding spot',
  stage: 'stage',
  nonLethal: 'not lethal',
};

export function dealtText({ steps }: Hit): string {
  return exactText((steps.at(-1) as HitStep).left);
}

export function rowsOf({ steps, source }: Hit): HitRow[] {
  return steps.map((step, index) => {
    const { kind, name, factor, left } = step;
    const change = left - (steps[index - 1]?.left ?? left);
    return {
      name: [NAMES[kind], name].filter(Boolean).join(' '),
      detail: kind === 'sent' ? `by ${source ?? 'the host'}` : detailOf(step, -change),
      change: factor !== undefined ? `×${exactText(factor)}` : change === 0 ? '' : signedText(change),
      left: exactText(left),
    };
  });
}

function detailOf({ unmet, shield, formula, sources = [] }: HitStep, taken: number): string {
  if (unmet !== undefined) return `skipped, needs ${unmet}`;
  if (shield !== undefined) return `${shield} took ${exactText(taken)}`;
  return formula ?? sources.join(', ');
}
