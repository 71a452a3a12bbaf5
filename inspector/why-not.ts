import type { Character } from '../actors/character.js';
import type { Spots } from '../actors/spots.js';
import { whyNoSprint } from '../machines/explain/sprint.js';
import type { Command } from '../machines/types/commands.js';
import { PEEK_DIRECTIONS, POSTURES } from '../machines/types/names.js';
import type { Answer } from './protocol.js';
import { stateOf } from './state-of.js';

/** The verdict on every intent that the rules have, and on the way back from being incapacitated. */
export function answersOf(character: Character, spots: Spots, target: string): Answer[] {
  return questionsFor(character, spots, target)
    .map((command): Answer => {
      const verdict = character.can(command);
      const isSprint = verdict.ok && (command.type === 'move' || command.type === 'step');
      return { command, verdict, ...(isSprint && { slowed: whyNoSprint(stateOf(character)) }) };
    })
    .filter(
      ({ verdict }) => verdict.ok || !verdict.vetoes.some((it) => it.source === 'rules' && it.reason === 'disabled'),
    );
}

function questionsFor(character: Character, spots: Spots, target: string): Command[] {
  // A map can have thousands of spots. Asking about one with room gives the vetoes that come from the character.
  const spot = spots.all.find(({ id, slots = 1 }) => spots.occupants(id).length < slots) ?? spots.all[0];
  return [
    { type: 'recapacitate' },
    { type: 'move', gait: 'sprint' },
    { type: 'step', run: true },
    ...Object.entries(character.rules.actions).map(
      ([action, rules]): Command => ({ type: 'act', action, ...(rules.target && { target }) }),
    ),
    ...POSTURES.map((to): Command => ({ type: 'posture', to })),
    ...Object.entries(character.rules.activities).map(
      ([activity, rules]): Command => ({ type: 'begin', activity, ...(rules.target && { target }) }),
    ),
    { type: 'cancel' },
    { type: 'sleep' },
    { type: 'wake' },
    { type: 'struggle' },
    { type: 'hide', spot: spot?.id ?? 'anywhere' },
    { type: 'unhide' },
    { type: 'peek', direction: PEEK_DIRECTIONS[0] },
    { type: 'unpeek' },
    { type: 'holdBreath' },
    { type: 'flashlight', on: character.view().states.flashlight !== 'on' },
  ];
}
