export type { Character } from '../actors/character.js';
export { createWorld } from '../actors/create-world.js';
export { type Journal, type JournalOptions, startJournal } from '../actors/journal/journal.js';
export type { CommandRecord } from '../actors/streams/character-streams.js';
export type { CharacterOf, StrictCharacter, StrictWorld } from '../actors/strict-world.js';
export type { SpawnOptions, World, WorldOptions } from '../actors/world.js';
export type { WorldStats } from '../actors/world-stats.js';
export { type Catalogue, cueText, englishCues, englishVetoes, vetoText } from '../machines/catalogue.js';
export {
  type CharacterMachine,
  type CharacterMachineOptions,
  type CharacterSnapshot,
  createCharacterMachine,
  saveOf,
  viewOf,
} from '../machines/character.js';
export { type ErrorCode, VitalchartError } from '../machines/engine/basics/error.js';
export { viewAt } from '../machines/engine/basics/view-at.js';
export type { Spot } from '../machines/engine/host.js';
export type { Save } from '../machines/engine/settings/save-format.js';
export type { Explanation } from '../machines/explain/explanation.js';
export type { Gate, GateInfo, Plugin } from '../machines/machine/plugins.js';
export type { CharacterReader } from '../machines/machine/reader.js';
export { type RulesInput, resolveRules } from '../machines/rules/resolve.js';
export { type RulesWarning, warningsOf } from '../machines/rules/warnings.js';
export type { Scenario } from '../machines/scenario.js';
export type { RulesOverrides } from '../machines/schema/input.js';
export { type PresetName, presetNames } from '../machines/schema/preset-names.js';
export type { RuleNames, WithNames } from '../machines/schema/rule-names.js';
export type { Rules } from '../machines/schema/schema.js';
export type { Watcher } from '../machines/systems/hiding/spot.js';
export type { Metrics } from '../machines/systems/metrics/metrics.js';
export { defineRules } from '../machines/typed/define-rules.js';
export type { NamesOf, WorldNames } from '../machines/typed/names-of.js';
export type {
  StrictCommand,
  StrictCue,
  StrictIntent,
  StrictMeta,
  StrictPlugin,
  StrictPublicView,
  StrictReader,
  StrictView,
} from '../machines/typed/strict.js';
export type { StrictActor, StrictSnapshot } from '../machines/typed/strict-actor.js';
export type { Command, CommandType, Verdict, Veto } from '../machines/types/commands.js';
export type { Cue } from '../machines/types/cues.js';
export type { Gait, Posture } from '../machines/types/names.js';
export type { Duration, Intent, Item, ServerCommand, States } from '../machines/types/systems.js';
export type { Bar, EffectView, Forecast, GaugeView, Meta, PublicView, View } from '../machines/types/view.js';
