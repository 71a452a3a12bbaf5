import type * as z from 'zod';
import * as f from '../../engine/settings/fields.js';
import { withTraits } from '../../engine/settings/traits.js';

const state = withTraits({
  duration: f.optional(f.orFormula(f.period), 'The time after which the region moves on by itself.'),
  next: f.optional(f.name, 'The state it then moves to. By default, the initial one.'),
  transitions: f.optional(
    f.list(
      f.section({
        when: f.conditionOnDemand.describe('The region moves when this holds.'),
        to: f.name.describe('The state that it leads to.'),
      }),
    ),
    'Moves that the region makes by itself. The first that applies is taken.',
  ),
  needsHelp: f.optional(f.toggle, 'If true, the checker accepts that only your game can end this state.'),
});

const region = f.section({
  initial: f.name.describe('The state at spawn, and after death.'),
  states: f.map(state).describe('The states of the region. The `enter` command moves a character from one to another.'),
});

export const regionsSettings = {
  regions: f.setting(f.map(region), {}, 'Regions of your own, added to the chart.'),
};

export type RegionRules = z.output<typeof region>;
