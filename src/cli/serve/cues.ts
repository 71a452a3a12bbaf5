import type { ServerResponse } from 'node:http';
import type { Cue, World } from '../../index.js';
import type { Keeper } from '../../server/index.js';

/** How far the reader may fall behind, counting the cues that wait for the store. */
const MAX_BEHIND_BYTES = 4 << 20;

/**
 * Answers with every cue from now on, as server-sent events. A cue waits until any arrest, death or the like of its
 * character is on disk.
 */
export function streamCues(world: World, keeper: Keeper, response: ServerResponse): void {
  /** Each character's latest cue that has yet to be sent. The next one goes after it. */
  const latest = new Map<string, Promise<void>>();
  let waitingBytes = 0;

  function send(cue: Cue): void {
    if (response.writableLength + waitingBytes > MAX_BEHIND_BYTES) return void response.destroy();
    const character = world.get(cue.id);
    const event = `data: ${JSON.stringify(cue)}\n\n`;
    waitingBytes += event.length;
    // Asked after the step, since `died` may come before the cue that tells the keeper to save.
    const sent: Promise<void> = Promise.resolve(latest.get(cue.id))
      .then(() => character && keeper.whenSaved(character))
      .then(
        () => void response.write(event),
        // The change will never be on disk, which the keeper has reported.
        () => {},
      )
      .finally(() => {
        waitingBytes -= event.length;
        if (latest.get(cue.id) === sent) latest.delete(cue.id);
      });
    latest.set(cue.id, sent);
  }

  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).flushHeaders();
  const listening = world.cues$.subscribe(send);
  response.on('close', () => listening.unsubscribe());
}
