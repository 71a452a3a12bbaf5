/** Turns steps with `repeat` and `steps` into the plain list in which they are played. */
import type { Path } from '../../../machines/engine/basics/error.js';
import { validate } from '../../../machines/engine/basics/validate.js';
import { SCENARIO_LIMITS, type StepFields, stepSchema } from './schema.js';
import type { StepPlace } from './timeline.js';
import { demand, within } from './within.js';

/** One round of one step. A step with `steps` comes ahead of them. With `until` it has one round of them, which the runner plays again. */
export interface Turn {
  place: StepPlace;
  fields: StepFields;
}

const GROUP_KEYS = ['about', 'at', 'after', 'who', 'repeat', 'steps', 'until', 'anyOf', 'within', 'takes'];
/** Whether these are valid depends on what came before, and an `until` may end its `steps` anywhere. */
const ONE_OFF_KEYS = ['leave', 'rejoin', 'addSpot', 'removeSpot', 'veto', 'lift'] as const;

/** Lazy, so that the first fault in the file is the one reported. */
export function* unroll(items: readonly unknown[]): Generator<Turn> {
  let count = 0;
  for (const [index, item] of items.entries()) {
    for (const turn of roundsOf(item, { step: index + 1 }, undefined, false)) {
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

function* roundsOf(item: unknown, first: StepPlace, outerWho: string | undefined, isInWait: boolean): Generator<Turn> {
  const { at, after, ...fields } = within(pathOfStep(first), () => readStep(item, first, isInWait));
  const who = fields.who ?? outerWho;
  for (let round = 1; round <= (fields.repeat ?? 1); round++) {
    const place = fields.repeat ? { ...first, rounds: [...(first.rounds ?? []), round] } : first;
    yield { place, fields: { ...fields, who, ...(round === 1 && at !== undefined ? { at } : { after }) } };
    const outer = fields.until ? { ...place, rounds: [...(place.rounds ?? []), 1] } : place;
    for (const [index, inner] of (fields.steps ?? []).entries()) {
      yield* roundsOf(inner, { ...outer, inner: [...(place.inner ?? []), index + 1] }, who, isInWait || !!fields.until);
    }
  }
}

function readStep(item: unknown, { inner = [] }: StepPlace, isInWait: boolean): StepFields {
  const fields = validate(stepSchema, item, 'invalidScenario');
  const { at, after, repeat, steps, veto, lift } = fields;
  const isTimedTwice = at !== undefined && after !== undefined && !repeat;
  demand(!isTimedTwice, ['after'], 'a step has `at` or `after`, not both, unless it has `repeat`');
  const stray = steps && Object.keys(fields).find((key) => !GROUP_KEYS.includes(key));
  demand(!stray, [stray ?? ''], 'cannot stand beside `steps`; make it one of them');
  const oneOff = isInWait && ONE_OFF_KEYS.find((key) => fields[key]);
  demand(!oneOff, [oneOff || ''], 'cannot be among the `steps` of an `until`, which may end at any of them');
  const { depth } = SCENARIO_LIMITS;
  demand(!steps || inner.length < depth, ['steps'], `is nested deeper than the limit of ${depth}`);

  const { relog, leave, rejoin, send, request, dealt, news, until, expect, cued } = fields;
  const isPersonal = [relog, leave, rejoin, send, request, dealt, news, until, expect, cued].some(
    (it) => it !== undefined,
  );
  demand(!(fields.who && (veto || lift)) || isPersonal, ['who'], `goes inside \`${veto ? 'veto' : 'lift'}\``);
  return fields;
}
