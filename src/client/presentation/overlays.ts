import { type Blend, blendAt, blendTo, resting } from './blend.js';

/** One overlay: a blend, and the time from which it fades by itself. */
export interface Overlay {
  readonly blend: Blend;
  /** Null while it stays. */
  readonly fadesAtMs: number | null;
  readonly fadeMs: number;
}

export const clean: Overlay = { blend: resting(0), fadesAtMs: null, fadeMs: 0 };

/** The blend in force at a time. The fade starts at its deadline, not at the first frame after it. */
export function overlayBlend({ blend, fadesAtMs, fadeMs }: Overlay, nowMs: number): Blend {
  return fadesAtMs !== null && nowMs >= fadesAtMs ? blendTo(blend, 0, fadesAtMs, fadeMs) : blend;
}

/** How strong an overlay is at a time, from 0 to 1. */
export function overlayAt(overlay: Overlay, nowMs: number): number {
  return blendAt(overlayBlend(overlay, nowMs), nowMs);
}

/** What an overlay holds or is rising to. Two hits in one frame add up on this. */
export function overlayPeak(overlay: Overlay, nowMs: number): number {
  return Math.max(overlayBlend(overlay, nowMs).to, overlayAt(overlay, nowMs));
}
