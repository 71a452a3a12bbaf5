/** The kinds of field that commands are made of. */

import * as z from 'zod';
import { parseDuration } from '../basics/duration.js';
import { LIMITS } from '../basics/limits.js';
import { asDuration, milliseconds, text } from '../basics/validate.js';

export const modest = z.number().min(0).max(1e6);
export const optionalToggle = z.boolean().optional();
export const optionalText = text.optional();
/** null means no end. */
export const durationOrEndless = asDuration(milliseconds).meta({ format: 'duration' }).nullable();
export const optionalDuration = durationOrEndless.optional();
export const optionalTags = z.array(text).max(LIMITS.tags).optional();

/** A duration that may be negative, as in `-2m`. */
export const signedDuration = z
  .preprocess(
    (input) => {
      const [, sign, rest = ''] = typeof input === 'string' ? (/^\s*([+-]?)(.*)$/s.exec(input) ?? []) : [];
      const ms = parseDuration(rest);
      return ms === undefined ? input : sign === '-' ? -ms : ms;
    },
    asDuration(z.number().min(-LIMITS.durationMs).max(LIMITS.durationMs)),
  )
  .meta({ format: 'duration' });
