export { type Inspector, inspect } from './inspect.js';
export type { InspectOptions } from './options.js';
export { feedStately, type StatelyInspector } from './stately.js';
