import { expect, test } from 'vitest';
import { fieldsOf } from '../../inspector/page/character/form-values.js';
import { detailText } from '../../inspector/page/common/words.js';
import { setupOf } from '../../inspector/setup.js';
import { formatDuration, parseDuration } from '../../machines/engine/basics/duration.js';
import { createWorld } from '../../src/index.js';

test('the form takes no bare number for a sentence, whichever way it goes', () => {
  const { forms } = setupOf(createWorld({ rules: 'roleplay' }).spawn('ada'));
  const { fields } = forms.find(({ type }) => type === 'sentence');
  const typed = (text) => fieldsOf(fields, new Map([['add', text]]));
  expect(typed('-30s')).toEqual({ add: '-30s' });
  expect(() => typed('30')).toThrow('add needs a unit, such as 30s or 30ms.');
  expect(() => typed('-30')).toThrow('add needs a unit, such as -30s or -30ms.');
});

test('the log shows the change of a sentence as a duration', () => {
  expect([-120_000, 250].map((add) => detailText({ type: 'sentence', add }))).toEqual(['add: -120s', 'add: 250ms']);
});

test.each(['soon', '500', '1e3', '0x10', '-5', '-5s'])('whatever the form suggests for %j, it takes', (text) => {
  const ada = createWorld().spawn('ada');
  const { fields } = setupOf(ada).forms.find(({ type }) => type === 'arrest');
  const faultOf = (typed) => {
    try {
      ada.can({ type: 'arrest', ...fieldsOf(fields, new Map([['duration', typed]])) });
    } catch (error) {
      return error.message;
    }
  };
  const fault = faultOf(text);
  expect(fault).toMatch(text === '-5' ? 'at least 0' : 'such as');
  const suggestions = /such as (.*?)(, got|\.$)/.exec(fault)?.[1].split(/, | or /) ?? [];
  expect(suggestions.map(faultOf).filter(Boolean)).toEqual([]);
});

test('a duration is written as people write it, and reads back', () => {
  const all = [0.5, 250, 1500, 1500.5, 90_000, 120_000, 90_061_001];
  expect(all.map(formatDuration)).toEqual(['0.5ms', '250ms', '1.5s', '1500.5ms', '1m30s', '2m', '1d1h1m1.001s']);
  expect(all.map(formatDuration).map(parseDuration)).toEqual(all);
});
