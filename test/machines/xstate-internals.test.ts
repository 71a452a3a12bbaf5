// Each test names a member that XState leaves out of its types. If one fails after an upgrade, mend xstate-internals.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Actor, and, createActor, createMachine, enqueueActions, not, sendTo, spawnChild, stopChild } from 'xstate';
import {
  creatorOf,
  guardsInside,
  tellInspectors,
  withoutInspectors,
} from '../../machines/engine/stepping/xstate-internals.js';

it('system._sendInspectionEvent reaches inspectors, and is how the interpreter does', () => {
  const seen = [];
  const machine = createMachine({ on: { go: {} } });
  const actor = createActor(machine).start();
  actor.system.inspect(({ type }) => seen.push(type));
  machine.transition(actor.getSnapshot(), { type: 'go' }, { self: actor, system: withoutInspectors(actor.system) });
  tellInspectors(actor.system, { type: '@xstate.event', actorRef: actor, event: { type: 'go' } });
  expect(seen).toEqual(['@xstate.event']);
});

it('actor._send is how an event from `sendTo` arrives, and fills the mailbox', () => {
  const actor = createActor(createMachine({ initial: 'a', states: { a: { on: { go: 'b' } }, b: {} } })).start();
  const arrived = [];
  actor._send = (event) => arrived.push(event);
  createActor(createMachine({ entry: sendTo(actor, { type: 'go' }) })).start();
  expect([arrived, actor.getSnapshot().value]).toEqual([[{ type: 'go' }], 'a']);
  Actor.prototype._send.call(actor, arrived[0]);
  expect(actor.getSnapshot().value).toBe('b');
});

it('guard.guards lists the parts of a combined guard', () => {
  expect([and(['a', 'b']), not('c'), () => true].map(guardsInside)).toEqual([['a', 'b'], ['c'], []]);
});

it('action.type names the creator of an action', () => {
  expect([spawnChild('a'), stopChild('a'), enqueueActions(() => {}), () => {}].map(creatorOf)).toEqual([
    'xstate.spawnChild',
    'xstate.stopChild',
    'xstate.enqueueActions',
    undefined,
  ]);
});

it('no other file of the engine calls a member whose name starts with an underscore', () => {
  const files = ['machines', 'actors'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith('.ts') ? `${folder}/${name}` : [])),
  );
  expect(files.filter((file) => /\._[a-z]/.test(readFileSync(file, 'utf8')))).toEqual([
    expect.stringMatching(/xstate-internals/),
  ]);
});
