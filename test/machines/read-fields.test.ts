import { expect, it } from 'vitest';
import { text } from '../../machines/engine/basics/kinds.js';
import { readFields } from '../../machines/engine/basics/read-fields.js';
import { COMMANDS_WITH_SCHEMAS } from '../../machines/schema/command-schemas.js';

const SINGLE = ['boolean', 'text', 'choice', 'number', 'duration'];
const VALUES = [
  ...[undefined, null, true, false, {}, [], ['a'], () => {}],
  ...[0, -0, 1e-7, 0.5, -1, 1e6, 1e6 + 1, -1e13, 1e13, Number.NaN, Infinity],
  ...['', 'a', 'sprnt', 'true', '5', '1,5', '1m30s', '-2m', '+ 2s', '99999d', 'x'.repeat(256), 'x'.repeat(257)],
];

function answer(read) {
  try {
    return Object.entries(read());
  } catch ({ code, message, path }) {
    return { code, message, path };
  }
}

it.each([...COMMANDS_WITH_SCHEMAS])('a client reads %s as the server does', (type, { from, fields = {}, parse }) => {
  const single = Object.entries(fields).filter(([, kind]) => SINGLE.includes(kind.is));
  // A client would pass anything else unchecked.
  if (from === 'player') expect(single).toEqual(Object.entries(fields));
  const usual = ({ is, values }) =>
    ({ boolean: true, text: 'a', choice: values?.[0], number: 1, duration: 1 })[is] ?? null;
  const required = Object.entries(fields).flatMap(([key, kind]) => (kind.isOptional ? [] : [[key, usual(kind)]]));
  const sound = { ...Object.fromEntries(required), type };
  expect(parse(sound)).toEqual(sound);
  const inputs = [
    ...single.flatMap(([key, { values = [] }]) => [...VALUES, ...values].map((value) => ({ ...sound, [key]: value }))),
    ...single.map(([key]) => Object.fromEntries(Object.entries(sound).filter(([other]) => other !== key))),
    ...['other', 'constructor', '__proto__'].flatMap((key) => [1, undefined].map((it) => ({ ...sound, [key]: it }))),
    { type, tpye: 1 },
  ];
  for (const input of inputs)
    expect(answer(() => readFields({ type: text, ...fields }, input, 'invalidCommand'))).toEqual(
      answer(() => parse(input)),
    );
});
