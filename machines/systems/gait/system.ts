/** How a character moves. `move` records a wish, and the region holds what comes of it. On tiles, `step` replaces `move`. */

import { oneOf, optional, optionalToggle, text, toggle } from '../../engine/basics/kinds.js';
import { round9 } from '../../engine/basics/numbers.js';
import { fieldsOf } from '../../engine/basics/shape.js';
import { crossing } from '../../engine/gauges.js';
import { demandGauges } from '../../engine/settings/checks.js';
import type { Settings } from '../../engine/specs.js';
import { is } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { isRunning, stopTimer } from '../../engine/timers.js';
import { veto, whileCoolingDown } from '../../engine/vetoes.js';
import type { CheckedCommand } from '../../types/commands.js';
import { WISHES } from '../../types/names.js';
import type { View } from '../../types/view.js';
import { isInFixedSpot } from '../hiding/spot.js';
import { cueWinded, staminaGauge } from '../stamina/gauge.js';
import { gaitChart } from './chart.js';
import {
  cueFootfall,
  effectiveGait,
  isWinded,
  keptDownBy,
  noiseScale,
  planStep,
  rootedBy,
  takeStep,
} from './effective-gait.js';
import { exertion } from './exertion.js';
import { pacesOf } from './speed.js';
import { isSteppingField, wishField } from './wish.js';

const moving = { tags: ['moving'], reason: 'moving', whileAway: 'idle' };
const terrainCost = optional<number>({ is: 'number', min: 0, max: 1e6, isPositive: true });

const footfall = { gait: 'string', surface: 'string', loudness: 'number' } as const;

export const gaitSystem: System = {
  name: 'gait',
  regions: [
    {
      name: 'gait',
      isPublic: true,
      states: {
        idle: {},
        sneak: moving,
        walk: moving,
        jog: { ...moving, isOn: ({ steps }) => !steps },
        sprint: { ...moving, tags: ['moving', 'sprinting'] },
        crouchWalk: moving,
      },
      chart: gaitChart,
    },
  ],
  fields: [wishField, isSteppingField],
  timers: { 'cooldown.sprint': {}, 'cooldown.step': {} },
  cues: {
    footstep: { fields: footfall, firedBy: [] },
    landing: { fields: footfall, firedBy: [] },
  },
  commands: {
    move: {
      from: 'player',
      isSolo: true,
      fields: { gait: oneOf(WISHES) },
      isOn: ({ steps }) => !steps,
      // A refusal would leave the old wish standing.
      isAlwaysOk: ({ gait }) => gait === 'idle',
      run: (state, { gait }) => wishField.set(state, gait),
    },
    step: {
      from: 'server',
      isSolo: true,
      isInput: true,
      fields: { run: toggle, from: terrainCost, into: terrainCost },
      isOn: ({ steps }) => !!steps,
      refusedWhile: ({ life }) => (life.crawl ? ['catatonic'] : ['down', 'catatonic']),
      vetoes: (state) => [
        whileCoolingDown(state, 'gait', 'step'),
        isInFixedSpot(state) && veto('hiding', 'hiding'),
        ...keptDownBy(state),
        ...rootedBy(state),
      ],
      outcome: planStep,
      run: takeStep,
    },
    footfall: { from: 'server', isSolo: true, fields: { surface: text, landing: optionalToggle }, run: cueFootfall },
  },
  onLoad(state) {
    const { steps } = state.rules.settings;
    if (!steps && (isSteppingField.of(state) || isRunning(state, 'cooldown.step'))) {
      wishField.set(state, 'idle');
      stopTimer(state, 'cooldown.step');
    }
    isSteppingField.set(state, !!steps && wishField.of(state) !== 'idle');
  },

  // Older saves lack `stepping`. But only on tiles does a character stand still that wishes to move, and could.
  onRelog(state) {
    // Those saves also leave out an activity with a target, which may have held it still.
    if (Object.values(state.rules.settings.activities).some(({ target }) => target)) return;
    const couldMove = !is(state, 'hiding') && effectiveGait(state) !== 'idle';
    if (couldMove && state.situation.gait === 'idle') wishField.set(state, 'idle');
  },

  flows: exertion,
  spendsStamina: (state) =>
    !!state.rules.settings.steps && wishField.of(state) === 'sprint' && isRunning(state, 'cooldown.step'),
  afterStep(state, before) {
    if (isWinded(state) && (state.step.decision?.command.type === 'move' || !isWinded(before))) cueWinded(state);
  },
  due(state) {
    const { minimum } = state.rules.settings.gaits.sprint;
    const stamina = minimum > 0 && wishField.of(state) === 'sprint' && staminaGauge(state);
    if (!stamina) return Infinity;
    return crossing(state, stamina.index, { is: 'below', level: minimum });
  },
  viewShape: {
    speed: fieldsOf<View['speed']>({ now: 'number', walk: 'number', run: 'number' }),
    wish: 'string',
    movement: fieldsOf<View['movement']>({
      noise: 'number',
      acceleration: 'number',
      deceleration: 'number',
      friction: 'number',
      halfHeight: 'number',
    }),
  },
  view(state, view) {
    const { gaits, posture } = state.rules.settings;
    const { noise, acceleration, deceleration, friction } = gaits[state.situation.gait];
    const { halfHeight } = posture[state.situation.posture];
    view.wish = wishField.of(state);
    view.paces = pacesOf(state);
    view.movement = { noise: round9(noise * noiseScale(state)), acceleration, deceleration, friction, halfHeight };
  },
  checkRules({ gaits }, known) {
    for (const [name, { drains }] of Object.entries(gaits)) demandGauges(known, ['gaits', name, 'drains'], drains);
  },
  checkerHints(rules) {
    const json = JSON.stringify(rules);
    const isLikeWalking = (name: 'sneak' | 'jog'): boolean => {
      const { drain, drains } = rules.gaits[name];
      return drain === 0 && Object.keys(drains).length === 0 && !json.includes(`gait.${name}`);
    };
    return {
      gait: {
        regions: ['gait'],
        timers: ['cooldown.sprint', 'cooldown.step'],
        intents: gaitIntents(rules),
        dependsOn: ['still', 'posture'],
        moves: Object.values(rules.gaits).flatMap(({ drains }) => Object.keys(drains)),
        isDetail: (it) => it.type === 'move' && (it.gait === 'sneak' || it.gait === 'jog') && isLikeWalking(it.gait),
        memory: (state) => wishField.of(state),
      },
    };
  },
};

/** Every way to ask for movement, or for none. On tiles a step is how a player moves, though the host sends it. */
export function gaitIntents({ steps }: Settings): CheckedCommand[] {
  return steps ? [false, true].map((run) => ({ type: 'step', run })) : WISHES.map((gait) => ({ type: 'move', gait }));
}
