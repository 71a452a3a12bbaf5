/** A light that drains its battery while on, and recharges it while off. A need named `battery` takes the gauge's place. */

import { NONE } from '../../engine/basics/entries.js';
import { toggle } from '../../engine/basics/kinds.js';
import { HELPLESS } from '../../engine/basics/tags.js';
import { crossing, gaugeValue } from '../../engine/gauges.js';
import { is } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { veto, whileAny } from '../../engine/vetoes.js';
import { batteryOf, FLAT, flashlightChart } from './chart.js';

export const flashlightSystem: System = {
  name: 'flashlight',
  isOptional: true,
  regions: [{ name: 'flashlight', isPublic: true, states: { off: {}, on: {} }, chart: flashlightChart }],
  gaugeNames: ['battery'],
  gauges({ flashlight, needs }) {
    if (!flashlight || Object.hasOwn(needs, 'battery')) return [];
    const rates = [{ when: ['flashlight.on'], perSecond: -flashlight.drain }, { perSecond: flashlight.recharge }];
    return [{ name: 'battery', isPlain: true, rates, saved: flashlight.saved, hud: flashlight.hud }];
  },
  commands: {
    flashlight: {
      from: 'player',
      fields: { on: toggle },
      vetoes(state, { on }) {
        if (!on || is(state, 'flashlight.on')) return NONE;
        const charge = gaugeValue(state, batteryOf(state));
        const isDrained = charge <= 0 || charge < (state.rules.settings.flashlight?.minimum ?? 0);
        return [...whileAny(state, HELPLESS), isDrained && veto('flashlight', 'drained')];
      },
    },
  },
  due: (state) => (is(state, 'flashlight.on') ? crossing(state, batteryOf(state), FLAT) : Infinity),
  checkerHints: ({ flashlight, needs }) => ({
    flashlight: {
      regions: ['flashlight'],
      ...(!Object.hasOwn(needs, 'battery') && { gauge: 'battery' }),
      minimums: { battery: [flashlight?.minimum ?? 0] },
      intents: [true, false].map((on) => ({ type: 'flashlight', on })),
      dependsOn: ['helpless'],
    },
  }),
};
