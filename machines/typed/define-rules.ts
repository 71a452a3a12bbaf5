import { resolveRules } from '../rules/resolve.js';
import type { RulesOverrides } from '../schema/input.js';
import type { WithNames } from '../schema/rule-names.js';
import type { Exact, NamesOf } from './names-of.js';

/**
 * Gives a rules object its type, for completion in an editor and for `strict` worlds, and checks it at once.
 *
 * @example
 * export default defineRules({ extends: 'roleplay', custody: { sentence: '10m' } });
 */
export function defineRules<const Input extends RulesOverrides>(
  rules: Input & NoInfer<Exact<Input, RulesOverrides>>,
): WithNames<RulesOverrides, NamesOf<Input>>;
/** Checks rules whose names cannot be told from their type. */
export function defineRules(rules: RulesOverrides): RulesOverrides;
export function defineRules(rules: RulesOverrides): RulesOverrides {
  resolveRules(rules);
  return rules;
}
