import type { AnyMachineSnapshot, StateValue } from 'xstate';
import { type CharacterSnapshot, viewOf } from '../machines/character.js';
import type { View } from '../machines/types/view.js';

/** A snapshot for other people's inspectors. */
export interface OutsideSnapshot {
  status: string;
  value: StateValue;
  context: View;
  tags: string[];
}

/** A character's real context is private and changes between releases, so the view stands in for it. */
export function outsideSnapshot(snapshot: AnyMachineSnapshot): OutsideSnapshot {
  const context = viewOf(snapshot as CharacterSnapshot);
  return { status: snapshot.status, value: snapshot.value, context, tags: context.tags };
}
