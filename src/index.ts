export type { Character } from '../actors/character.js';
export { createWorld } from '../actors/create-world.js';
export type { CommandRecord } from '../actors/feeds.js';
export { type Journal, type JournalOptions, startJournal } from '../actors/journal.js';
export type { Probes } from '../actors/probes.js';
export type { Spots } from '../actors/spots.js';
export type { StrictCharacter, StrictWorld } from '../actors/strict-world.js';
export type { SpawnOptions, World, WorldOptions } from '../actors/world.js';
export type { WorldStats } from '../actors/world-stats.js';
export {
  type CharacterInput,
  type CharacterMachine,
  type CharacterMachineOptions,
  type CharacterSnapshot,
  createCharacterMachine,
  type Implementations,
  saveOf,
  viewOf,
} from '../machines/character.js';
export { type Catalogue, cueText, englishCues, englishVetoes, vetoText } from '../machines/core/catalogue.js';
export type {
  CheckedCommand,
  Command,
  CommandType,
  Intent,
  Item,
  ServerCommand,
  Verdict,
  Veto,
} from '../machines/core/commands.js';
export type { Cue } from '../machines/core/cues.js';
export type { Duration } from '../machines/core/duration.js';
export { type ErrorCode, VitalchartError } from '../machines/core/error.js';
export type { Explanation, ExplanationPart } from '../machines/core/explain/explanation.js';
export type { GatePhase, Spot } from '../machines/core/host.js';
export type { Line } from '../machines/core/line.js';
export { type RulesWarning, warningsOf } from '../machines/core/mistakes/warnings.js';
export type { Gait, Posture } from '../machines/core/names.js';
export type { Gate, GateInfo, Plugin } from '../machines/core/plugins.js';
export type { CharacterReader } from '../machines/core/reader.js';
export type { RulesOverrides } from '../machines/core/rules/input.js';
export type { PresetName } from '../machines/core/rules/preset-names.js';
export { presetNames } from '../machines/core/rules/preset-names.js';
export { defineRules, type RulesInput, resolveRules } from '../machines/core/rules/resolve.js';
export type { Rules } from '../machines/core/rules/schema.js';
export type { Save } from '../machines/core/saves/format.js';
export type { Scenario } from '../machines/core/scenario.js';
export type { NamesOf, WorldNames } from '../machines/core/typed/names-of.js';
export type { RuleNames, WithNames } from '../machines/core/typed/rule-names.js';
export type {
  StrictCommand,
  StrictCue,
  StrictPlugin,
  StrictReader,
  StrictView,
} from '../machines/core/typed/strict.js';
export type { PublicView } from '../machines/core/view.js';
export {
  type Bar,
  type EffectView,
  type Forecast,
  type GaugeView,
  type States,
  type View,
  viewAt,
} from '../machines/core/view.js';
export type { Watcher } from '../machines/hiding/spot.js';
export type { Metrics } from '../machines/metrics/metrics.js';
