export {
  type CharacterInput,
  type CharacterMachine,
  type CharacterMachineOptions,
  type CharacterSnapshot,
  createCharacterMachine,
  saveOf,
  viewOf,
} from '../machines/character.js';
export { type Catalogue, cueText, englishCues } from '../src/catalogue.js';
export type { CheckedCommand, Command, Intent, Item, ServerCommand, Verdict, Veto } from '../src/commands.js';
export type { Cue } from '../src/cues.js';
export type { Duration } from '../src/duration.js';
export { type ErrorCode, VitalchartError } from '../src/error.js';
export type { PublicView } from '../src/forecast.js';
export type { Watcher } from '../src/hiding.js';
export type { GatePhase, Spot } from '../src/host.js';
export type { Line } from '../src/line.js';
export type { Metrics } from '../src/metrics.js';
export type { CommandType, Gait, Posture } from '../src/names.js';
export type { Gate, GateInfo, Plugin } from '../src/plugins.js';
export type { CharacterReader } from '../src/reader.js';
export type { RulesOverrides } from '../src/rules/input.js';
export { type PresetName, presetNames } from '../src/rules/presets.js';
export { defineRules, type RulesInput, resolveRules } from '../src/rules/resolve.js';
export type { Rules } from '../src/rules/schema.js';
export type { Save } from '../src/save-format.js';
export type { Scenario } from '../src/scenario.js';
export {
  type Bar,
  type EffectView,
  type Forecast,
  type GaugeView,
  type States,
  type View,
  viewAt,
} from '../src/view.js';
export type { Character } from './character.js';
export { createWorld } from './create-world.js';
export type { CommandRecord } from './feeds.js';
export { type Journal, type JournalOptions, startJournal } from './journal.js';
export type { Probes } from './probes.js';
export type { Spots } from './spots.js';
export type { SpawnOptions, World, WorldOptions } from './world.js';
