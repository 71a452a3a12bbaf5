import { createHash, timingSafeEqual } from 'node:crypto';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Compares digests, so that the time taken tells nothing of the token, not even its length. */
export function isSameToken(shown: string, token: string): boolean {
  return timingSafeEqual(digest(shown), digest(token));
}
