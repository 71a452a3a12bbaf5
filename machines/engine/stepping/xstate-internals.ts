/** The only file that uses members which XState leaves out of its types. `xstate-internals.test.ts` names each. */
import {
  Actor,
  type AnyActorLogic,
  type AnyActorRef,
  type AnyMachineSnapshot,
  type AnyTransitionDefinition,
} from 'xstate';

type Announcement = { actorRef: AnyActorRef; event: { type: string } } & (
  | { type: '@xstate.event'; sourceRef: undefined }
  | { type: '@xstate.microstep'; snapshot: AnyMachineSnapshot; _transitions: AnyTransitionDefinition[] }
);

export function tellInspectors(system: object, announcement: Announcement): void {
  (system as { _sendInspectionEvent(event: object): void })._sendInspectionEvent(announcement);
}

/** For the many small transitions of one step, which inspectors hear of together at its end. */
export function withoutInspectors<System extends object>(system: System): System {
  return { ...system, _sendInspectionEvent() {} };
}

/** An actor that sees every event before its mailbox does, also those from another actor's `sendTo`. */
export abstract class InterceptingActor extends Actor<AnyActorLogic> {
  /** Puts an event in the mailbox. */
  protected enqueue(event: object): void {
    (Actor.prototype as unknown as InterceptingActor)._send.call(this, event);
  }

  _send(event: object): void {
    this.send(event);
  }
}

/** The guards that an `and`, `or` or `not` is made of. */
export function guardsInside(guard: unknown): readonly unknown[] {
  return (guard as { guards?: unknown[] }).guards ?? [];
}

/** Which of XState's creators made an action, such as `xstate.assign`. */
export function creatorOf(action: unknown): string | undefined {
  return (action as { type?: string }).type;
}
