/** The kinds of field that commands are made of. */
import { z } from 'zod';
import { LIMITS } from '../basics/limits.js';
import { asDuration, milliseconds, text } from '../basics/validate.js';

export const modest = z.number().min(0).max(1e6);
export const optionalToggle = z.boolean().optional();
export const optionalText = text.optional();
/** null means no end. */
export const durationOrEndless = asDuration(milliseconds).meta({ format: 'duration' }).nullable();
export const optionalDuration = durationOrEndless.optional();
export const optionalTags = z.array(text).max(LIMITS.tags).optional();
