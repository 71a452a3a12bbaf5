/**
 * Several messages in one WebSocket frame, as a JSON list, with the usual ones in short forms. A hello asks for it.
 * A socket loses nothing, so only a sync keeps its `seq`.
 */

import { perObject } from '../../machines/engine/basics/per-object.js';
import type { FeedMessage } from './protocol.js';

/** The version of this form. */
export const PACKING = 1;

/** Many viewers are sent the same list. */
const packPatches = perObject((patches: [string, unknown][]) => ({ text: JSON.stringify(patches.flat()) }));

function packOne(message: FeedMessage): string {
  if (message.type === 'others') return packPatches(message.patches).text;
  if (message.type === 'beat') return `[${message.age},${message.pace}]`;
  if (message.type === 'verdict' && Object.keys(message.verdict).length === 1) return String(message.ref);
  return JSON.stringify(message.type === 'sync' ? message : { ...message, seq: undefined });
}

export function pack(messages: readonly FeedMessage[]): string {
  return `[${messages.map(packOne).join()}]`;
}

function unpackOne(packed: unknown): object {
  if (typeof packed === 'number') return { type: 'verdict', ref: packed, verdict: { ok: true } };
  if (!Array.isArray(packed)) return packed as object;
  if (typeof packed[0] === 'number') return { type: 'beat', age: packed[0], pace: packed[1] };
  return { type: 'others', patches: packed.flatMap((id, index) => (index % 2 ? [] : [[id, packed[index + 1]]])) };
}

/** Gives the function that reads the frames of one socket, in order. */
export function createUnpacker(): (frame: unknown[]) => FeedMessage[] {
  let seq = 0;
  return (frame) =>
    frame.map((packed) => {
      const message = { seq: seq + 1, ...unpackOne(packed) };
      seq = message.seq;
      return message as FeedMessage;
    });
}
