/** Checks the form of the rules' reactions. Their formulas and commands are checked as they are compiled. */

import * as z from 'zod';
import { type Path, quote } from '../engine/basics/error.js';
import { expectName } from '../engine/basics/nearest.js';
import { validate } from '../engine/basics/validate.js';
import { isCueField, TAKES_CUE_TEXT } from '../engine/formulas/reaction.js';
import { cueAt } from '../engine/scope.js';
import { demand, demandKnown, type KnownNames } from '../engine/settings/checks.js';
import * as f from '../engine/settings/fields.js';
import { type ReactionEntry, reactionList } from '../engine/settings/reactions.js';
import type { Settings } from '../engine/specs.js';
import { partsOfCommand } from '../schema/command-schemas.js';
import { sitesOf } from '../schema/sites.js';
import { CUES } from '../systems/list.js';

export function checkReactions(settings: Settings, known: KnownNames): void {
  for (const { path, value } of sitesOf(settings).reaction) {
    expectName('invalidRules', 'cue', CUES, path, cueAt(path));
    for (const [index, entry] of value.entries()) checkEntry(entry, [...path, index], known);
  }
}

function checkEntry({ if: given, ...entry }: ReactionEntry, at: Path, known: KnownNames): void {
  const condition = given === undefined ? [] : validate(f.conditionOnDemand, given, 'invalidRules', [...at, 'if']);
  if (typeof condition !== 'string')
    for (const [index, tag] of condition.entries()) demandKnown(known, 'tag', [...at, 'if', index], tag);
  if (entry.do === undefined) {
    demand(entry.else === undefined, [...at, 'else'], 'goes with `if` and `do`; put the command in a `do` list');
    checkMeaning(entry, at);
    return;
  }
  const stray = Object.keys(entry).find((key) => key !== 'do' && key !== 'else');
  demand(stray === undefined, [...at, stray ?? ''], 'does not go with `do`; put the command in that list');
  demand(entry.else === undefined || given !== undefined, [...at, 'else'], 'needs an `if`');
  for (const [key, list] of Object.entries({ do: entry.do, else: entry.else ?? [] }))
    for (const [index, inner] of validate(reactionList, list, 'invalidRules', [...at, key]).entries())
      checkEntry(inner, [...at, key, index], known);
}

/** The commands whose numbers are points of a gauge. */
const IN_POINTS = ['damage', 'heal', 'revive', 'consume', 'set', 'adjust', 'setMax', 'stress'];

/** Refuses fields that are valid, but would not be read as they seem. */
function checkMeaning(command: ReactionEntry, at: Path): void {
  for (const { path, value, schema } of partsOfCommand(command, at)) {
    if (schema instanceof z.ZodString && !TAKES_CUE_TEXT.includes(path.slice(at.length).join())) {
      const advice = `only ${TAKES_CUE_TEXT.join(', ')} can be taken from the cue, so send this from your game's listener`;
      demand(!isCueField(value), path, `${quote(value)} would be read as plain text; ${advice}`);
    }
    if (schema instanceof z.ZodNumber && IN_POINTS.includes(command.type as string) && f.isPercentage(value))
      demand(false, path, f.percentageOfWhat(value));
  }
}
