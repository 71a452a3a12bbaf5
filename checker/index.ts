export { FileError } from '../files/file-error.js';
export type { Scenario, ScenarioCharacter, ScenarioStep, StandIn } from '../src/scenario.js';
export { type PlayOptions, playScenario } from './play.js';
export { loadScenario } from './scenario-file.js';
export type { ScenarioFailure, ScenarioResult, TimelineEntry } from './timeline.js';
