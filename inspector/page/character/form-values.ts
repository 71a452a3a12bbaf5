/** Turns what was typed into a command's fields. */
import type { Field } from '../../protocol.js';

/** The fields that a form has just now. */
export function shownFields(fields: Field[], values: ReadonlyMap<string, string>, spots: string[]): Field[] {
  return fields.flatMap((field) => {
    const { onlyWith } = field;
    const other = fields.find(({ name }) => name === onlyWith?.field);
    if (!other) return offering(field, values, spots);
    return onlyWith?.values.includes(shownText(other, values)) ? { ...field, isRequired: true } : [];
  });
}

/** A field with the values that it offers just now. */
function offering(field: Field, values: ReadonlyMap<string, string>, spots: string[]): Field {
  const { kind, name, dependsOn } = field;
  if (kind === 'boolean') return { ...field, choices: ['true', 'false'] };
  if (name === 'spot') return { ...field, choices: spots };
  if (!dependsOn) return field;
  const lists = new Map(Object.entries(dependsOn.choices));
  return { ...field, choices: lists.get(values.get(dependsOn.field) ?? '') ?? [...lists.values()][0] ?? [] };
}

/** The text that a field shows. One that is no longer among its choices gives way to the first. */
export function shownText({ name, choices, isRequired }: Field, values: ReadonlyMap<string, string>): string {
  const text = values.get(name) ?? '';
  if (choices.length === 0 || choices.includes(text)) return text;
  return isRequired ? (choices[0] as string) : '';
}

/** Empty fields are left out. Throws an Error that names the field if its text cannot be what was meant. */
export function fieldsOf(fields: Field[], values: ReadonlyMap<string, string>): Record<string, unknown> {
  const given = fields.flatMap((field) => {
    const shown = shownText(field, values);
    const text = field.choices.length > 0 ? shown : shown.trim();
    return text === '' ? [] : [[field.name, read(field, text)]];
  });
  return Object.fromEntries(given);
}

/** Other text that is not what its field wants is sent as it is: the library's own error then names the cause. */
function read({ name, kind, isNullable, mayBeNegative }: Field, text: string): unknown {
  if (isNullable && text === 'null') return null;
  if (kind === 'text') return text;
  if (kind === 'boolean') return text === 'true';
  if (kind === 'json') {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new Error(`${name} is not valid JSON (${(error as Error).message}).`);
    }
  }
  const number = Number(text);
  if (!Number.isFinite(number)) return text;
  // The library would take milliseconds, where people mean seconds.
  if (kind !== 'duration' || number === 0 || (number < 0 && !mayBeNegative)) return number;
  throw new Error(`${name} needs a unit, such as ${number}s or ${number}ms.`);
}
