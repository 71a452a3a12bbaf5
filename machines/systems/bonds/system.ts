/**
 * Being tied up. A captor ties a victim who keeps still; the victim may then struggle free. `chart.ts` has each step.
 *
 * The tag `tied` makes a character helpless: it cannot act, sleep, hide, eat unaided or switch a light on, it stows its
 * weapons, and it cannot tie anyone. By default that tag also incapacitates (`mobility.causes`), and pauses stamina,
 * hunger and thirst (`pausedWhen`).
 */

import { NONE } from '../../engine/basics/entries.js';
import { invalid } from '../../engine/basics/error.js';
import { optionalDuration, optionalText, optionalToggle } from '../../engine/basics/kinds.js';
import { DEAD } from '../../engine/basics/tags.js';
import type { RegionSpec } from '../../engine/specs.js';
import { is, place, type State } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { stopTimer, timerOf } from '../../engine/timers.js';
import { veto, whileAny } from '../../engine/vetoes.js';
import { unlessAllowed } from '../custody/allows.js';
import { bondsChart } from './chart.js';
import { captorFault, type Tie, tieField } from './tie.js';

export const bondsSystem: System = {
  name: 'bonds',
  isOptional: true,
  regions: [
    {
      name: 'bonds',
      isPublic: true,
      states: {
        free: {},
        beingTied: { tags: ['beingTied'], timer: 'tie', isUrgent: true },
        tied: { tags: ['tied', 'restrained'], isUrgent: true },
        struggling: {
          tags: ['struggling', 'tied', 'restrained'],
          reason: 'tied',
          timer: 'struggle',
          whileAway: 'tied',
          isUrgent: true,
        },
      },
      chart: bondsChart,
    },
  ],
  fields: [tieField],
  timers: { tie: { shown: 'withBar' }, struggle: { shown: 'withBar' } },
  commands: {
    tie: {
      from: 'server',
      fields: { by: optionalText, duration: optionalDuration, force: optionalToggle, escapable: optionalToggle },
      refusedWhile: (rules) => unlessAllowed(rules, 'tie', [...DEAD, 'arrested', 'beingTied', 'tied']),
      vetoes: (state, { force }) => (force ? NONE : whileAny(state, ['moving'])),
    },
    untie: { from: 'server' },
    struggle: {
      from: 'player',
      refusedWhile: ['down'],
      vetoes: (state) => [
        !is(state, 'tied') && veto('bonds', 'notTied'),
        is(state, 'tied') && !tieField.of(state)?.escapable && veto('bonds', 'inescapable'),
      ],
    },
  },
  // Victim and captor are checked at every tick.
  due: (state) => (isBeingTied(state) ? state.age + 1 : Infinity),
  partner(state, event) {
    const id = event.type === 'tie' ? event.by : event.type === 'tick' && tieField.of(state)?.by;
    return id ? { id, fault: captorFault(state, id) } : undefined;
  },
  // Leaving while someone ties you is no way to escape.
  onRelog(state) {
    const tie = tieField.of(state);
    if (!tie?.by || !isBeingTied(state)) return;
    skipTo(state, 'tied', { ...tie, by: null });
  },
  onLoad(state) {
    const { bonds: isOn, custody } = state.rules.settings;
    if (!isOn) return;
    const bonds = state.situation.stateOf('bonds');
    // Arrest replaces bonds, also when the rules lacked it for a while, unless the sentence has run out meanwhile.
    const isReplaced = (timerOf(state, 'arrest')?.until ?? 0) > state.age && !custody?.allows.includes('tie');
    if (bonds === 'free' || isReplaced) skipTo(state, 'free', null);
    else if (!tieField.of(state)) throw invalid('invalidSave', ['tie'], `bonds is ${bonds}, but the tie is missing`);
  },
  viewShape: { captor: 'string', strugglesLeft: 'number' },
  view(state, view) {
    const [{ bonds }, tie] = [state.rules.settings, tieField.of(state)];
    view.captor = (bonds && isBeingTied(state) && tie?.by) || null;
    view.strugglesLeft =
      bonds && tie?.escapable && is(state, 'tied') ? Math.max(1, bonds.struggles - tie.struggles) : null;
  },
  checkerHints: ({ tick }) => ({
    bonds: {
      regions: ['bonds'],
      timers: ['tie', 'struggle'],
      intents: [{ type: 'struggle' }],
      // A knot is checked at every tick, so a short one saves much and loses nothing.
      commands: [{ type: 'tie', duration: tick, force: true }, { type: 'untie' }],
      dependsOn: ['helpless'],
      roles: ['helpless'],
      memory: (state) => tieField.of(state)?.struggles,
      isFrozen: (state) => tieField.of(state) === null,
    },
  }),
};

/** For loading, which takes no transition. */
function skipTo(state: State, to: 'free' | 'tied', tie: Tie | null): void {
  place(state, state.rules.regionNamed.get('bonds') as RegionSpec, to);
  stopTimer(state, 'tie');
  stopTimer(state, 'struggle');
  tieField.set(state, tie);
}

function isBeingTied(state: State): boolean {
  return tieField.of(state) !== null && is(state, 'bonds.beingTied');
}
