import type { Rules } from '../machines/schema/schema.js';
import type { Parser } from './text/parse.js';

/** The file that rules were read from, so that the editor can show it as its author wrote it. */
export interface RulesSource {
  readonly file: string;
  readonly text: string;
  readonly parser: Parser;
  /** Its `extends`, if that names a file, with that file's rules as they were read. */
  readonly parent?: { readonly name: unknown; readonly rules: Rules } | undefined;
}

export const rulesSources: WeakMap<Rules, RulesSource> = new WeakMap();
