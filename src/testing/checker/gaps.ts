/** What a search of these rules, though it ran to its end, has not covered. */

import { commandsIn } from '../../../machines/engine/settings/reactions.js';
import { sitesOf } from '../../../machines/schema/sites.js';
import { numbersIn } from './model/levels.js';
import type { Sandbox } from './model/sandbox.js';
import { bareName } from './model/script.js';

export function gapsOf(
  { rules, links, start, reactionsRun, modifiersHeld }: Sandbox,
  unjudged: readonly string[],
): string[] {
  const { script } = links;
  const { modifiers, stats } = rules.settings;
  const gaps: string[] = [];
  for (const { path, words, comparisons, formula, hasDose, isForDose } of script.formulas) {
    const at = path.join('.');
    if (words.has('chance') || words.has('random')) gaps.push(`${at}: not every turn of luck was tried.`);
    if (formula.reads.has('other')) gaps.push(`${at}: it was read as if there were no other character.`);
    if ((hasDose || isForDose) && (words.has('elapsed') || words.has('remaining')))
      gaps.push(`${at}: a long dose was not followed to every value of its time.`);
    for (const { reads } of comparisons) {
      const numbers = numbersIn(start, script, reads);
      if (numbers.length > 1)
        gaps.push(`${at}: ${numbers.map(bareName).join(' and ')} were compared at a few values only.`);
    }
  }
  const read = script.readAt([]);
  for (const name of Object.keys(stats)) {
    const isFixed = links.named(`stat ${name}`)[0]?.commands?.length === 0;
    if (isFixed && read.includes(`stat:${name}`)) gaps.push(`stats.${name}: no other value was set.`);
  }
  const hasRun = (place: string): boolean => [...reactionsRun].some((it) => `${it}.`.startsWith(`${place}.`));
  for (const name of Object.keys(modifiers))
    if (!modifiersHeld.has(name) && !hasRun(`modifiers.${name}`)) gaps.push(`modifiers.${name}: it never held.`);
  for (const { path, value } of sitesOf(rules.settings).reaction) {
    const place = path.filter((key) => key !== 'do').join('.');
    const isForOther = commandsIn(value, path).some(({ command }) => command.to === 'other');
    if (isForOther) gaps.push(`${path.join('.')}: what it does to another character was not searched.`);
    else if (value.length > 0 && !hasRun(place)) gaps.push(`${path.join('.')}: it never sent a command.`);
  }
  for (const name of unjudged)
    gaps.push(`${name}: a fresh character cannot soon meet its conditions by itself, so its loss was not judged.`);
  return [...new Set(gaps)];
}
