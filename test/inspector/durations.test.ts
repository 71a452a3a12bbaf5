import { expect, test } from 'vitest';
import { fieldsOf } from '../../inspector/page/character/form-values.js';
import { detailText } from '../../inspector/page/common/words.js';
import { setupOf } from '../../inspector/setup.js';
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
