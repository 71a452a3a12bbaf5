import type { PublicForecast } from '../../machines/types/view.js';
import type { Forecast, Intent, Meta, Verdict, Veto } from '../index.js';
import { diff, type Patch } from './patch.js';

/** The version of the messages below. It rises when an old client could misread a new server. */
export const PROTOCOL = 1;

/** The type of the Colyseus message that carries them, as JSON text. */
export const ROOM_MESSAGE = 'vitalchart';

/** A forecast whose tags are keys. In a sorted list, one new tag would shift, and so resend, all that follow it. */
export type WireForecast = Omit<Forecast, 'tags'> & { tags: Record<string, 1> };

export function toWire(forecast: Forecast): WireForecast {
  return { ...forecast, tags: Object.fromEntries(forecast.tags.map((tag) => [tag, 1])) };
}

/** The patch from one forecast to another, as they are on the wire. It uses `before` up. */
export function diffOnWire(before: Forecast, after: Forecast): Patch | undefined {
  const tags: [string, Patch][] = [];
  for (const tag of before.tags) if (!after.tags.includes(tag)) tags.push([tag, []]);
  for (const tag of after.tags) if (!before.tags.includes(tag)) tags.push([tag, 1]);
  before.tags = after.tags;
  const patch = diff(before, after) as Record<string, Patch> | undefined;
  return tags.length > 0 ? Object.assign(patch ?? {}, { tags: Object.fromEntries(tags) }) : patch;
}

/** Undoes `toWire`. */
export function fromWire(wire: WireForecast): Forecast {
  return { ...wire, tags: Object.keys(wire.tags).sort() };
}

/** What a sync with no `meta` stands for. */
export const NO_META: Meta = { gauges: {}, effects: {}, actions: {}, activities: {} };

/**
 * The version of {@link BasisUpdate} and of the rules in it, so a release that adds a setting raises it. A mirror
 * predicts only if its sync offers the one that it knows.
 */
export const PREDICTION = 2;

/** In a basis, stands for another character's id. With a number after it, for a source that might be one. */
export const MASKED = '\u0000';

/** What a mirror needs to run its character's engine. Only one that has sent a `probe` since its sync gets it. */
export interface BasisUpdate {
  /** These two come at first, and whenever the character's rules change. The patch then starts from nothing. */
  rulesId?: string;
  hostIntents?: string[];
  /** Those rules in full, and their outline, unless the first probe named them. */
  rules?: object;
  outline?: object;
  /** Of the last basis: what `src/server/feed/basis.ts` lets out of the character's state. */
  patch?: Patch;
  /** The probe or intent that has just been handled. */
  probe?: number;
  ref?: number;
  /** Why that intent was refused. */
  vetoes?: Veto[];
}

/** A message from a feed to its mirror. `seq` counts them, so that the mirror notices a gap. */
export type FeedMessage = { seq: number } & FeedContent;

/** A feed's message before it is numbered. */
export type FeedContent =
  | {
      type: 'sync';
      protocol: number;
      id: string;
      age: number;
      /** The world's time at that age, by which the times in `others` count. */
      now: number;
      pace: number;
      tickMs: number;
      heartbeatMs: number;
      forecast: WireForecast;
      others: [id: string, forecast: PublicForecast][];
      meta?: Meta;
      prediction?: number;
    }
  /** The cues lack `id`, and lack `age` where it is the message's. */
  | { type: 'patch'; age: number; forecast?: Patch; meta?: Patch; cues?: object[]; basis?: BasisUpdate }
  | { type: 'beat'; age: number; pace: number }
  | { type: 'others'; patches: [id: string, patch: Patch][] }
  | { type: 'verdict'; ref: number; verdict: Verdict };

/** A message from a mirror to its feed. An intent without `ref` gets no verdict. A `probe` asks for a basis. */
export type MirrorMessage =
  | { type: 'intent'; ref?: number; intent: Intent }
  | { type: 'resync' }
  | { type: 'probe'; ref: number; rulesId?: string };

/** The close code of a connection that broke. Nobody sends it. */
export const BROKEN = 1006;

/** Why a gateway closed a socket. From 4400 to 4499 another try would fail too, or fight with another login. */
export const closeCodes = {
  shutdown: 1001,
  flood: 1008,
  tooBig: 1009,
  failed: 1011,
  busy: 1013,
  malformed: 4400,
  unauthorized: 4401,
  foreignOrigin: 4403,
  wrongProtocol: 4406,
  replaced: 4409,
  removed: 4410,
  unloadable: 4422,
} as const;
