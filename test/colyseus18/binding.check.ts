import { matchMaker, Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { Client } from '@colyseus/sdk';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { expect, test } from 'vitest';
import { testBinding } from '../support/colyseus-suite.js';

const Body = schema({ visible: t.boolean(), bonds: t.string() }, 'Body');
const State = schema({ bodies: t.map(Body) }, 'State');

const { openRoom, eventually } = testBinding({ Server, Room, matchMaker, WebSocketTransport, Client, State, Body });

test('this is Node 22, which Colyseus 0.18 needs', () => {
  expect(process.versions.node).toMatch(/^22\./);
});

test("a mirror follows the SDK's own reconnection", async () => {
  const { world, leaves, play, cut } = await openRoom({ reconnectMs: 60_000 });
  const { room, mirror } = await play('ada');
  Object.assign(room.reconnection, { enabled: true, minUptime: 0 });
  const wasLiveAtDrop = new Promise((resolve) => room.onDrop(() => resolve(mirror.isLive)));
  await cut(room);
  world.get('ada').send({ type: 'arrest' });
  expect(await wasLiveAtDrop).toBe(false);
  await eventually(() => expect(mirror.view().states.custody).toBe('arrested'));
  expect(await mirror.request({ type: 'move', gait: 'walk' })).toEqual({ ok: true });
  expect(leaves).toEqual(['reconnected']);
});
