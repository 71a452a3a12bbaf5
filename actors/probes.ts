import { blame, quote } from '../machines/engine/basics/error.js';
import { nextPulse, pulsesBetween } from '../machines/engine/basics/numbers.js';
import { refusePromise } from '../machines/machine/plugins.js';
import type { CharacterReader } from '../machines/machine/reader.js';
import { isConcealed, seenField } from '../machines/systems/hiding/spot.js';
import { stuckField } from '../machines/systems/senses/system.js';
import type { CharacterRuntime, RuntimeWorld } from './character-runtime.js';
import { byId } from './spots.js';

/** The host's senses. The world polls them, and turns a changed answer into a command. */
export interface Probes {
  /** Whether anyone sees a hider. Asked twice a second while it is hidden or peeking; a new yes sends `spotted`. */
  seen?: (character: CharacterReader) => boolean;
  /** Whether a character is outside the world. Asked each second; sets `view.stuck`, and a new yes is a cue. */
  stuck?: (character: CharacterReader) => boolean;
}

/** The world, as its probes need it. */
type Probed = RuntimeWorld & { readonly probes: Probes; readonly inOrder: readonly CharacterRuntime[] };

const SEEN_EVERY_MS = 500;
const STUCK_EVERY_MS = 1000;

/** The world's time at which a probe is next asked, or Infinity. */
export function probesDue({ probes, spots, members, now }: Probed): number {
  if (probes.seen && spots.hasHiders) return nextPulse(now, SEEN_EVERY_MS);
  return probes.stuck && members.size > 0 ? nextPulse(now, STUCK_EVERY_MS) : Infinity;
}

export function pollProbes(runtime: Probed): void {
  const { probes, now, tick } = runtime;
  if (probes.seen && pulsesBetween(now - tick, now, SEEN_EVERY_MS) > 0) {
    for (const member of runtime.spots.hiders.sort(byId)) {
      if (isConcealed(member.state) && poll(runtime, member, 'seen')) member.command({ type: 'spotted' }, 'send');
    }
  }
  if (probes.stuck && pulsesBetween(now - tick, now, STUCK_EVERY_MS) > 0) {
    for (const member of runtime.inOrder) poll(runtime, member, 'stuck');
  }
}

/** Returns true if the answer has just turned to yes. */
function poll(runtime: Probed, member: CharacterRuntime, sense: keyof Probes): boolean {
  if (runtime.members.get(member.id) !== member) return false;
  let answer: boolean;
  try {
    const result = runtime.probes[sense]?.(member.character);
    refusePromise(result);
    answer = !!result;
  } catch (error) {
    runtime.outbox.report(blame('plugin', `The ${sense} probe failed for ${quote(member.id)}`, error));
    return false;
  }
  const last = (sense === 'seen' ? seenField : stuckField).of(member.state);
  return answer !== last && member.command({ type: 'sense', [sense]: answer }, 'send').ok && answer;
}
