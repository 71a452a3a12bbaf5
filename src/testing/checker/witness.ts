/** Plays the way to a suspect in a real world, and writes it down as a scenario if the fault is there too. */

import type { Settings } from '../../../machines/engine/specs.js';
import type { Plugin } from '../../../machines/machine/plugins.js';
import { compactRules } from '../../../machines/rules/compact.js';
import type { Scenario } from '../../../machines/scenario.js';
import { wishField } from '../../../machines/systems/gait/wish.js';
import type { CheckedCommand } from '../../../machines/types/commands.js';
import { playScenario } from '../scenario/play.js';
import { type Finding, isTrap } from './findings.js';
import { obviousIntents } from './search/escape.js';
import { pathTo } from './search/explore.js';
import { Stage } from './stage.js';
import type { Suspect } from './suspect.js';
import { holds, type Invariant } from './suspects.js';

/** How long a scenario shows a trapped character trying: the longest of these that it lives through. */
const SHOWN_MS = [60_000, 5000, 0];

export interface Trial {
  readonly rules: Settings;
  readonly plugins: readonly Plugin[];
  readonly invariants: ReadonlyMap<string, Invariant>;
}

/** Undefined if a real world behaves otherwise, as it may with a plugin that remembers things. */
export function confirm(suspect: Suspect, trial: Trial): Finding | undefined {
  const { visit: _, changes: __, lost: ___, ...finding } = suspect;
  for (const shownMs of isTrap(suspect) ? SHOWN_MS : [0]) {
    const stage = new Stage(trial.rules, trial.plugins);
    try {
      const isShown = show(stage, suspect, trial, shownMs);
      if (!isShown && stage.character.is('life.alive')) return undefined;
      if (!isShown) continue;
    } finally {
      stage.world.dispose();
    }
    const scenario: Scenario = {
      about: suspect.message,
      rules: compactRules(trial.rules),
      steps: stage.steps,
    };
    // An error on the way fails any scenario, and is a finding of its own.
    if (stage.errors.length > 0 || playScenario(scenario).passed) return { ...finding, scenario };
  }
  return undefined;
}

function show(stage: Stage, suspect: Suspect, { invariants }: Trial, shownMs: number): boolean {
  const { kind, visit, changes = [], invariant = '' } = suspect;
  for (const { atMs, command } of pathTo(visit)) stage.play(atMs, command);
  const isThere = stage.expect(visit.state, suspect, 'This is the state in question');
  if (kind === 'error') return stage.errors.includes(suspect.message);
  if (!isThere) return false;
  if (kind === 'invariant') return !holds(invariant, invariants.get(invariant) as Invariant, stage.character);
  if (kind === 'flapping') return changes.every((state) => stage.expect(state, suspect));
  if (suspect.lost) return showRefusal(stage, visit.state.age + shownMs, suspect.lost.commands);
  return kind === 'unreachable' || showTrap(stage, suspect, shownMs);
}

function showRefusal(stage: Stage, atMs: number, commands: readonly CheckedCommand[]): boolean {
  stage.passTo(atMs);
  const command = commands.find((it) => !stage.character.can(it).ok);
  if (command) stage.send(atMs, command);
  stage.note({ about: 'Waiting has not helped', expect: { 'states.life': 'alive' } });
  return !!command && stage.character.is('life.alive');
}

function showTrap(stage: Stage, { kind, visit: { state } }: Suspect, shownMs: number): boolean {
  const { character, world } = stage;
  const { steps } = world.rules;
  const tryAll = (atMs: number, gait: 'idle' | 'walk'): void => {
    for (const intent of obviousIntents(state)) stage.send(atMs, intent);
    if (gait === 'walk') stage.send(atMs, steps ? { type: 'step', run: false } : { type: 'move', gait });
    else if (!steps && wishField.of(state) !== 'idle') stage.send(atMs, { type: 'move', gait });
  };
  if (kind === 'deadEnd') tryAll(state.age, 'idle');
  stage.passTo(state.age + shownMs);
  if (kind === 'softLock') tryAll(state.age + shownMs, 'walk');
  const { states, speed } = character.view();
  const { stamina, mobility } = states;
  const proof = kind === 'softLock' ? { 'speed.now': 0 } : { 'states.stamina': stamina, 'states.mobility': mobility };
  stage.note({ about: 'Waiting and trying have not helped', expect: { 'states.life': 'alive', ...proof } });
  const isStuck = kind === 'softLock' ? speed.now === 0 : stamina === 'exhausted' || mobility === 'incapacitated';
  return states.life === 'alive' && isStuck;
}
