/** What the host's probes say of a character, and whether its player is still at the controls. */

import { optionalToggle } from '../../engine/basics/kinds.js';
import { wholeTicks } from '../../engine/basics/numbers.js';
import { Field } from '../../engine/field.js';
import { cue } from '../../engine/state.js';
import type { System } from '../../engine/system.js';
import { deadline } from '../../engine/timers.js';
import { isConcealed, seenField } from '../hiding/spot.js';

/** The last answer of the host's `stuck` probe. */
export const stuckField = new Field({ key: 'stuck', forPrediction: 'all', initial: false });

/** When the cue `idle` fires, unless an intent comes first. */
const idleAtField = new Field<number, number | null>({
  key: 'idleAt',
  forPrediction: 'all',
  initial: ({ idle, tick }) => (idle === null ? Infinity : wholeTicks(idle, tick)),
  load: (saved, { rules }) => (rules.settings.idle && saved) ?? Infinity,
});

export const sensesSystem: System = {
  name: 'senses',
  fields: [stuckField, idleAtField],
  cues: {
    idle: { fields: {}, firedBy: [] },
    stuck: { fields: {}, firedBy: [] },
  },
  commands: {
    sense: {
      from: 'server',
      isSolo: true,
      fields: { seen: optionalToggle, stuck: optionalToggle },
      run(state, { seen = seenField.of(state), stuck = stuckField.of(state) }) {
        if (stuck && !stuckField.of(state)) cue(state, { type: 'stuck' });
        seenField.set(state, seen && isConcealed(state));
        stuckField.set(state, stuck);
      },
    },
  },
  onInput: (state) => idleAtField.set(state, deadline(state, state.rules.settings.idle)),
  afterTick(state) {
    if (idleAtField.of(state) > state.age) return;
    idleAtField.set(state, Infinity);
    cue(state, { type: 'idle' });
  },
  due: (state) => idleAtField.of(state),
  viewShape: { stuck: 'boolean' },
  view(state, view) {
    view.stuck = stuckField.of(state);
  },
};
