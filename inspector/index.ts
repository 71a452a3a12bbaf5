export { type Inspector, inspect } from './inspect.js';
export type { InspectOptions } from './options.js';
export { feedStately } from './stately.js';
