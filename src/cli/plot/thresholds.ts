import { own } from '../../../machines/engine/basics/own.js';
import { SIGNS, thresholdOf } from '../../../machines/engine/basics/threshold.js';
import { fixedValueOf } from '../../../machines/engine/formulas/compile.js';
import { type Node, parseFormula } from '../../../machines/engine/formulas/parse.js';
import type { BandLimits } from '../../../machines/engine/settings/traits.js';
import type { Rules } from '../../../machines/schema/schema.js';
import { amountText } from '../common/amount.js';
import type { Threshold } from './gauge-panel.js';

const OPERATORS: Readonly<Record<string, readonly [sign: string, mirrored: string]>> = {
  '<': ['<', '>'],
  '<=': ['≤', '≥'],
  '>': ['>', '<'],
  '>=': ['≥', '≤'],
  '==': ['=', '='],
};

/** The levels at which a gauge changes a state or a modifier. Those that are percentages are labelled so if `max` moves. */
export function thresholdsOf(rules: Rules, gauge: string, max: number, maxMoves: boolean): Threshold[] {
  const ofModifiers = Object.entries(rules.modifiers).flatMap(([name, { when }]) =>
    typeof when === 'string' ? comparisonsIn(parseFormula(when), gauge, name) : [],
  );
  return [...ofStates(rules, gauge, { max, maxMoves }), ...ofModifiers];
}

interface Whole {
  max: number;
  maxMoves: boolean;
}

function ofStates(rules: Rules, gauge: string, whole: Whole): Threshold[] {
  const need = own(rules.needs, gauge);
  if (need) return marks(need.bands);
  if (gauge === 'stamina' && rules.stamina)
    return marks({ low: rules.stamina.low, exhausted: rules.stamina.exhausted }, whole);
  if (gauge === 'health') return marks({ low: { atMost: rules.health.low } }, whole);
  if (gauge === 'stress' && rules.stress) return marks(rules.stress.tiers);
  if (gauge === 'battery' && rules.flashlight) return marks({ drained: { below: rules.flashlight.minimum } });
  return [];
}

/** With a `whole`, the levels are percentages of it. */
function marks(bands: Readonly<Record<string, BandLimits>>, whole?: Whole): Threshold[] {
  return Object.entries(bands).flatMap(([name, band]) => {
    const mark = (verb: string, level: number, isExit: boolean): Threshold => {
      const value = whole ? level * (whole.max / 100) : level;
      if (whole?.maxMoves) return { value, isExit, share: level / 100, text: `${name} ${verb} ${amountText(level)}%` };
      return { value, isExit, text: `${name} ${verb} ${amountText(value)}` };
    };
    const { is, level } = thresholdOf(band);
    const leave = band.leaveAbove ?? band.leaveBelow ?? level;
    const exits = leave === level ? [] : [mark(leave > level ? 'ends >' : 'ends <', leave, true)];
    return [mark(SIGNS[is], level, false), ...exits];
  });
}

/** Where a condition, or a part of it joined by `and` or `or`, compares the gauge with a plain number. */
function comparisonsIn(node: Node, gauge: string, modifier: string): Threshold[] {
  if (node.type !== 'binary') return [];
  const { operator, left, right } = node;
  if (operator === '&&' || operator === '||') return [left, right].flatMap((it) => comparisonsIn(it, gauge, modifier));
  const side = [left, right].findIndex((it) => it.type === 'name' && it.name === gauge);
  const [sign, value] = [own(OPERATORS, operator)?.[side], fixedValueOf(side === 0 ? right : left)];
  if (sign === undefined || value === undefined) return [];
  return [{ value, isExit: false, text: `${modifier} ${sign} ${amountText(value)}` }];
}
