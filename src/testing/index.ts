export type { Scenario, ScenarioStep } from '../../machines/scenario.js';
export { FileError } from '../files/file-error.js';
export { type CheckOptions, checkRules } from './checker/check.js';
export type { CheckResult, Finding } from './checker/findings.js';
export type { Invariant } from './checker/suspects.js';
export { type GraphOptions, graphOptions } from './graph-options.js';
export { loadScenario } from './scenario/file.js';
export { type PlayOptions, playScenario } from './scenario/play.js';
export type { ScenarioFailure, ScenarioResult, TimelineEntry } from './scenario/timeline.js';
