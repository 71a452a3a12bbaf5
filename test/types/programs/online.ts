// A strict world through every way to the client. None of this needs a cast.
import { createServer } from 'node:http';
import { type CharacterSnapshot, type Plugin, type StrictPlugin, viewOf, type WorldNames } from 'vitalchart';
import { connect, createMirror, type Mirror, mirrorRoom } from 'vitalchart/client';
import { predictorWith } from 'vitalchart/predict';
import { bindRoom, type ColyseusClient, createGateway, type Gateway } from 'vitalchart/server';
import {
  createFeeds,
  createKeeper,
  createMemoryStore,
  createSessions,
  type Feeds,
  type Transport,
} from 'vitalchart/sessions';
import { waitFor } from 'xstate';
import { ada, type guard, type rules, world } from './city.js';

type Names = WorldNames<typeof rules, { guard: typeof guard }>;
declare const room: Parameters<typeof bindRoom>[0];
declare const joined: Parameters<typeof mirrorRoom>[0];
declare const plain: Plugin;
export declare const client: ColyseusClient;
export declare const transport: Transport;

const duty: StrictPlugin<Names> = { name: 'duty', gates: { sleep: (character) => !character.is('onDuty') } };
export const server = createServer();
export const keeper = createKeeper({ store: createMemoryStore() });
export const gateway = createGateway({ server, world, keeper, authenticate: async (id) => ({ id, profile: 'guard' }) });
export const sessions = createSessions({ world, sees: (viewer) => (viewer.is('stunned') ? [] : ['ada']) });
export const feeds = createFeeds(world);
export const binding = bindRoom(room, { world });
export const mirror = await connect<Names>('ws://', { predictor: predictorWith([duty, plain]) }).ready;
export const roomMirror = await mirrorRoom<Names>(joined);

(await keeper.join(world, 'bob', { profile: 'guard', max: { health: 5 } })).is('merry');
sessions.open({ id: 'bob', stats: { load: 1 } }, transport);
await mirror.request({ type: 'act', action: 'punch' });
const view = mirror.view();
export const left = [
  view?.cooldowns.punch,
  view?.cooldownLengths.lockpick,
  view?.timers.arrest,
  view?.timers['target:escort'],
];
export const drawn = [mirror.others.get('bob')?.gauges.health?.value, mirror.meta.effects.tased?.icon];

const snapshot = ada.actor.getSnapshot();
export const answers: boolean[] = [
  snapshot.hasTag('stunned'),
  snapshot.matches({ job: 'fishing', life: 'alive' }),
  snapshot.matches('job.off'),
  snapshot.can({ type: 'act', action: 'punch' }),
  snapshot.value.job === 'off',
  viewOf(snapshot).gauges.health.value > 0,
];
await waitFor(ada.actor, (it) => it.hasTag('merry'));

// Each fits where the plain type is asked for.
export const plainSnapshot: CharacterSnapshot = snapshot;
export const plainGateway: Gateway = gateway;
export const plainFeeds: Feeds = feeds;
export const plainMirror: Mirror = createMirror<Names>({ send() {} });
export const named: [ReturnType<typeof createMirror>, ReturnType<typeof connect>, ReturnType<typeof viewOf>] = [
  createMirror({ send() {} }),
  connect('ws://'),
  ada.view(),
];
