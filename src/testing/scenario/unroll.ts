/** Turns steps with `repeat` and `steps` into the plain list in which they are played. */
import type { Path } from '../../../machines/engine/basics/error.js';
import { validate } from '../../../machines/engine/basics/validate.js';
import { SCENARIO_LIMITS, type StepFields, stepSchema } from './schema.js';
import type { StepPlace } from './timeline.js';
import { demand, within } from './within.js';

/** One round of one step. A step with `steps` comes ahead of them, and only passes time. */
export interface Turn {
  place: StepPlace;
  fields: StepFields;
}

const GROUP_KEYS = ['about', 'at', 'after', 'who', 'repeat', 'steps'];

/** Lazy, so that the first fault in the file is the one reported. */
export function* unroll(items: readonly unknown[]): Generator<Turn> {
  let count = 0;
  for (const [index, item] of items.entries()) {
    for (const turn of roundsOf(item, { step: index + 1 }, undefined)) {
      const limit = `passes the limit of ${SCENARIO_LIMITS.steps} steps, counting every round`;
      demand(++count <= SCENARIO_LIMITS.steps, ['steps', index], limit);
      yield turn;
    }
  }
}

/** Where a step stands in its scenario. */
export function pathOfStep({ step, inner = [] }: StepPlace): Path {
  return [step, ...inner].flatMap((number) => ['steps', number - 1]);
}

function* roundsOf(item: unknown, first: StepPlace, outerWho: string | undefined): Generator<Turn> {
  const { at, after, ...fields } = within(pathOfStep(first), () => readStep(item, first));
  const who = fields.who ?? outerWho;
  for (let round = 1; round <= (fields.repeat ?? 1); round++) {
    const place = fields.repeat ? { ...first, rounds: [...(first.rounds ?? []), round] } : first;
    yield { place, fields: { ...fields, who, ...(round === 1 && at !== undefined ? { at } : { after }) } };
    for (const [index, inner] of (fields.steps ?? []).entries()) {
      yield* roundsOf(inner, { ...place, inner: [...(place.inner ?? []), index + 1] }, who);
    }
  }
}

function readStep(item: unknown, { inner = [] }: StepPlace): StepFields {
  const fields = validate(stepSchema, item, 'invalidScenario');
  const { at, after, repeat, steps, veto, lift } = fields;
  const isTimedTwice = at !== undefined && after !== undefined && !repeat;
  demand(!isTimedTwice, ['after'], 'a step has `at` or `after`, not both, unless it has `repeat`');
  const stray = steps && Object.keys(fields).find((key) => !GROUP_KEYS.includes(key));
  demand(!stray, [stray ?? ''], 'cannot stand beside `steps`; make it one of them');
  const { depth } = SCENARIO_LIMITS;
  demand(!steps || inner.length < depth, ['steps'], `is nested deeper than the limit of ${depth}`);

  const { relog, leave, rejoin, send, request, dealt, news, until, expect, cued } = fields;
  const isPersonal = [relog, leave, rejoin, send, request, dealt, news, until, expect, cued].some(
    (it) => it !== undefined,
  );
  demand(!(fields.who && (veto || lift)) || isPersonal, ['who'], `goes inside \`${veto ? 'veto' : 'lift'}\``);
  return fields;
}
