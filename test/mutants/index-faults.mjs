/** Faults of the index that spares formulas from being read, in the form of faults.mjs. */
const SWITCHES = 'machines/engine/switches.ts';
const BOUNDS = 'machines/engine/formulas/bounds.ts';
const COMPILE = 'machines/engine/formulas/compile.ts';
const MODIFIERS = 'machines/systems/modifiers/system.ts';

export const indexFaults = {
  'machines/large-rules': [
    ['a new maximum disturbs nothing', SWITCHES, 'line.max !== maxima[index]', 'false'],
    ['a tag that goes disturbs nothing', SWITCHES, '!inputs.tags.has(tag)', 'false'],
    ['traits that come disturb no stat', SWITCHES, '!old.inputs.ofTraits.has(key)', 'false'],
    ['traits that go disturb no stat', SWITCHES, '!inputs.ofTraits.has(key)', 'false'],
    ['a stronger dose disturbs nothing', SWITCHES, 'effects !== old.effects', 'false'],
    ["a dose's clock disturbs nothing", SWITCHES, '[...inputs.readingClocks]', '[]'],
    ["a dose's clock is never due", SWITCHES, 'Math.min(due, dueOfDoses(state, watcher))', 'due'],
    ['the rest of an `and` is not watched', SWITCHES, '[openGates, inputs.reading]', '[inputs.reading]'],
    ['the formula of an `add` is not watched', SWITCHES, '[openGates, inputs.reading]', '[openGates]'],
    ['a bound includes its own level', BOUNDS, 'old.level === level && old.is === side.is', 'old.level === level'],
    ['a rising gauge is never due', BOUNDS, 'line.stop > line.value ? bounds.upper : bounds.lower', 'bounds.lower'],
    ['the level of a comparison is not watched', COMPILE, 'other.due(state, locals, note)', 'other.due(state, locals)'],
    ['the test of a choice is not watched', COMPILE, 'test.due(state, locals, note)', 'test.due(state, locals)'],
    ['what is worn disturbs no stat', MODIFIERS, 'Object.keys(add)', '[]'],
  ],
};
