/** Hiding in one of the world's spots, peeking out of it and holding one's breath. */

import { oneOf, optionalToggle, text } from '../../engine/basics/kinds.js';
import { bounded } from '../../engine/basics/numbers.js';
import { HELPLESS } from '../../engine/basics/tags.js';
import { cue, is, type State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { stopTimer } from '../../engine/timers.js';
import { veto, whileCoolingDown } from '../../engine/vetoes.js';
import { PEEK_DIRECTIONS } from '../../types/names.js';
import { addStress } from '../stress/gauge.js';
import { hidingChart } from './chart.js';
import { findSpot, hidingRules, isConcealed, isInFixedSpot, kindOf, peekField, seenField, spotField } from './spot.js';

const inSpot = { tags: ['hiding'], reason: 'hiding' };

export const hidingSystem: System = {
  name: 'hiding',
  isOptional: true,
  regions: [
    {
      name: 'hiding',
      states: {
        exposed: {},
        entering: { ...inSpot, timer: 'hiding' },
        hidden: { ...inSpot, tags: ['hiding', 'hidden'] },
        peeking: {
          ...inSpot,
          tags: ['hiding', 'peeking'],
          timer: 'peek',
          isOn: ({ hiding }) => Object.values(hiding?.spots ?? {}).some((kind) => kind.peeking),
        },
        exiting: { ...inSpot, timer: 'hiding' },
      },
      chart: hidingChart,
    },
  ],
  fields: [spotField, peekField, seenField],
  timers: {
    hiding: {},
    peek: {},
    holdBreath: { tag: 'holdingBreath', shown: 'withBar' },
    'cooldown.peek': {},
    'cooldown.holdBreath': {},
  },
  cues: {
    absorbed: { fields: { amount: 'number', spot: 'string' }, firedBy: ['hiding', 'health'] },
    compromised: { fields: { spot: 'string' }, firedBy: ['hiding'] },
  },
  commands: {
    hide: {
      from: 'player',
      fields: { spot: text },
      refusedWhile: [...HELPLESS, 'hiding', 'catatonic'],
      vetoes(state, command) {
        const spot = findSpot(state, command.spot);
        return [spot ? !state.host.hasRoom(spot) && veto('hiding', 'occupied') : veto('hiding', 'noSpot')];
      },
      implies(state, { spot }) {
        const to = kindOf(state, findSpot(state, spot) ?? null)?.posture;
        return to && { type: 'posture', to };
      },
    },
    unhide: { from: 'player' },
    peek: {
      from: 'player',
      fields: { direction: oneOf(PEEK_DIRECTIONS) },
      vetoes: (state) => [
        !is(state, 'hidden') && !is(state, 'peeking') && veto('hiding', 'notHidden'),
        spotField.of(state) !== null && !kindOf(state)?.peeking && veto('hiding', 'noPeeking'),
        whileCoolingDown(state, 'hiding', 'peek'),
      ],
    },
    unpeek: { from: 'player' },
    holdBreath: {
      from: 'player',
      vetoes: (state) => [
        !is(state, 'hidden') && veto('hiding', 'notHidden'),
        !is(state, 'holdingBreath') && whileCoolingDown(state, 'hiding', 'holdBreath'),
      ],
    },
    spotted: {
      from: 'server',
      fields: { eject: optionalToggle },
      run(state) {
        if (!isConcealed(state)) return;
        cue(state, { type: 'compromised', spot: spotField.of(state)?.id as string });
        addStress(state, hidingRules(state).spottedStress);
      },
    },
    animationDone: { from: 'server' },
  },
  absorbsHits: (state) => isInFixedSpot(state) && is(state, 'hidden'),
  onHit(state, { amount }, { isAbsorbed }) {
    if (!isAbsorbed) return;
    cue(state, { type: 'absorbed', amount, spot: spotField.of(state)?.id as string });
    addStress(state, bounded(amount));
  },
  blocksStressors: (state) =>
    isConcealed(state) && !!(spotField.of(state)?.blocksStress ?? kindOf(state)?.blocksStress),
  onRespawn: (state) => spotField.set(state, null),
  onNotice(state, { type }) {
    if (type === 'spotRemoved') spotField.set(state, null);
  },
  // Rules that lack the state it was in have left it exposed.
  onLoad(state) {
    if (!is(state, 'hiding.peeking')) peekField.set(state, null);
    if (!state.rules.settings.hiding || !is(state, 'hiding.exposed')) return;
    seenField.set(state, false);
    for (const timer of ['hiding', 'peek', 'holdBreath']) stopTimer(state, timer);
  },
  viewShape: { spot: 'string', spotKind: 'string', peek: 'string', seen: 'boolean' },
  view(state, view) {
    const spot = spotField.of(state);
    view.spot = spot?.id ?? null;
    view.spotKind = spot?.kind ?? null;
    view.peek = peekField.of(state);
    view.seen = seenField.of(state);
  },
  checkerHints({ hiding }) {
    const kinds = Object.entries(hiding?.spots ?? {});
    const peekingFirst = kinds.toSorted(([, a], [, b]) => Number(b.peeking) - Number(a.peeking));
    const typical = [true, false].map((fixed) => peekingFirst.find(([, kind]) => kind.fixed === fixed)?.[0]);
    const isFrozen = (state: State): boolean => spotField.of(state) === null;
    return {
      hiding: {
        regions: ['hiding'],
        timers: ['hiding', 'peek', 'cooldown.peek'],
        intents: [{ type: 'unhide' }, { type: 'peek', direction: 'left' }, { type: 'unpeek' }],
        // Only the host can put a spot within reach, so a way out must not rely on one. Each is named after its kind.
        commands: kinds.map(([spot]) => ({ type: 'hide', spot })),
        dependsOn: ['helpless', 'stress'],
        roles: ['still'],
        isDetail: (it) => it.type === 'hide' && !typical.includes(it.spot),
        memory: (state) => spotField.of(state)?.kind,
        isFrozen,
      },
      'held breath': {
        timers: ['holdBreath', 'cooldown.holdBreath'],
        tags: ['holdingBreath'],
        intents: [{ type: 'holdBreath' }],
        dependsOn: ['hiding'],
        isFrozen,
      },
    };
  },
};
