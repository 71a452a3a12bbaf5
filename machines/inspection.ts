import type { AnyActorRef, AnyMachineSnapshot, AnyTransitionDefinition } from 'xstate';

type Announcement = { actorRef: AnyActorRef; event: { type: string } } & (
  | { type: '@xstate.event'; sourceRef: undefined }
  | { type: '@xstate.microstep'; snapshot: AnyMachineSnapshot; _transitions: AnyTransitionDefinition[] }
);

/** Tells an actor's inspectors what XState's own interpreter would have. Its types hide the method. */
export function tellInspectors(system: object, announcement: Announcement): void {
  (system as { _sendInspectionEvent(event: object): void })._sendInspectionEvent(announcement);
}
