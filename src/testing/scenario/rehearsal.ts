import type * as z from 'zod';
import { invalid, type Path, quote } from '../../../machines/engine/basics/error.js';
import { expectName, unknownName } from '../../../machines/engine/basics/nearest.js';
import { isRecord } from '../../../machines/engine/basics/own.js';
import type { Shape } from '../../../machines/engine/basics/shape.js';
import { validate } from '../../../machines/engine/basics/validate.js';
import { commandSchema } from '../../../machines/schema/command-schemas.js';
import type { Command, Rules, Spot, World } from '../../index.js';
import { type CueExpectation, cueExpectation } from './cue-expectation.js';
import { type Expectation, expectations, expectedNumber } from './expectation.js';
import type { Range } from './range.js';
import { readAs, readCommand, SCENARIO_LIMITS, type StepFields } from './schema.js';
import { StepClock } from './step-clock.js';
import type { StepPlace } from './timeline.js';
import type { Turn } from './unroll.js';
import { OUTCOME_SHAPE, viewShape } from './view-shape.js';
import { demand, within } from './within.js';

/** One round of a step, checked and ready to play. */
export interface CheckedStep extends Omit<StepFields, 'addSpot' | 'ok' | 'until' | 'expect' | 'cued'> {
  place: StepPlace;
  who: string;
  addSpot?: Spot;
  command?: { type: 'send' | 'request'; command: unknown };
  ok?: Expectation[];
  until?: { expected: Expectation[]; ids: string[]; withinMs: number; takes: number | Range | undefined };
  expect?: Expectation[];
  cued?: CueExpectation;
}

/** How long `until` waits, beyond the time that `takes` expects, if the step has no `within`. */
const DEFAULT_WAIT_MS = 3_600_000;
const DAY_MS = 86_400_000;

const SPOT_FIELDS = new Map([
  ['id', 'string'],
  ['slots', 'number'],
  ['concealment', 'number'],
  ['blocksStress', 'boolean'],
]);

export function rehearseSpot(world: World, fields: Record<string, unknown>): Spot {
  const entries = Object.entries(fields).map(([key, value]) => [key, readAs(SPOT_FIELDS.get(key) ?? '', value)]);
  const spot = Object.fromEntries(entries) as Spot;
  const add = (): void => world.spots.add(spot);
  within([], add, ({ path }) => path.slice(1));
  return spot;
}

/** Checks steps in order, remembering the time, spots, vetoes and absences that each one leaves. */
export class Rehearsal {
  readonly #world: World;
  /** The world's own rules, and those of its profiles. */
  readonly #allRules: readonly Rules[];
  readonly #shape: Shape;
  readonly #ids: string[];
  /** For each gate, whom its vetoes name. */
  readonly #vetoes = new Map<string, Set<string | undefined>>();
  readonly #away = new Set<string>();
  readonly #clock = new StepClock();
  /** The game time so far, if no `until` has to wait. */
  leastMs = 0;

  constructor(world: World, allRules: readonly Rules[]) {
    this.#world = world;
    this.#allRules = allRules;
    this.#shape = viewShape(allRules);
    this.#ids = world.characters.map(({ id }) => id);
  }

  step({ fields, place }: Turn): CheckedStep {
    const { standIn, ok, refused, expect, cued } = fields;
    const who = fields.who ?? (this.#ids[0] as string);
    this.#time(fields, place);
    this.#expectCharacter(['who'], who);
    this.#checkPresence(fields, who);
    const addSpot = this.#changeSpots(fields);
    this.#changeVetoes(fields);
    this.#checkNews(fields, who);
    const command = this.#command(fields, who);

    const isOutsider = !standIn || !this.#world.get(standIn.id);
    demand(isOutsider, ['standIn', 'id'], 'is one of the characters, which play their own parts');
    demand(!(ok && refused), ['refused'], 'a step cannot expect both `ok` and `refused`');
    demand(!(ok || refused) || !!command, [ok ? 'ok' : 'refused'], 'needs a `send` or a `request` in the same step');
    return {
      ...fields,
      place,
      who,
      addSpot,
      delivery: checkedDelivery(fields),
      command,
      ok: ok && expectations(ok, OUTCOME_SHAPE, ['ok']),
      until: this.#until(fields, who),
      expect: expect && expectations(expect, this.#shape, ['expect']),
      cued: cued && cueExpectation(cued, ['cued']),
    };
  }

  #time(fields: StepFields, place: StepPlace): void {
    const atMs = this.#clock.begin(fields, place, this.leastMs);
    const start = place.inner ? 'the start of the round' : 'the start';
    const order = `${atMs} ms is before the previous step's ${this.leastMs} ms; times count from ${start}`;
    demand(atMs >= this.leastMs, ['at'], order);
    this.#withinDays([fields.at === undefined ? 'after' : 'at'], atMs);
    this.leastMs = atMs;
  }

  #withinDays(path: Path, atMs: number): void {
    const { days } = SCENARIO_LIMITS;
    const limit = `is past the limit of ${days} days of game time, summed over the characters`;
    demand(atMs * this.#ids.length <= days * DAY_MS, path, limit);
  }

  #checkPresence(fields: StepFields, who: string): void {
    const { rejoin, awayMs, relog, leave } = fields;
    demand(awayMs === undefined || !!rejoin, ['awayMs'], 'needs `rejoin: true` in the same step');
    demand(!rejoin || this.#away.delete(who), ['rejoin'], `${quote(who)} has not left`);
    const absence = absenceOf(who);
    demand(!((relog || leave) && this.#away.has(who)), [relog ? 'relog' : 'leave'], absence);
    if (leave) this.#away.add(who);
    for (const key of ['dealt', 'news', 'send', 'request', 'expect'] as const) {
      demand(fields[key] === undefined || !this.#away.has(who), [key], absence);
    }
  }

  #until(fields: StepFields, who: string): CheckedStep['until'] {
    const { until, anyOf, within: limitMs } = fields;
    for (const key of ['anyOf', 'within', 'takes'] as const) {
      demand(fields[key] === undefined || !!until, [key], 'needs an `until` in the same step');
    }
    if (!until) return undefined;
    const ids = anyOf ?? [who];
    for (const [index, id] of ids.entries()) {
      const path = anyOf ? ['anyOf', index] : ['until'];
      this.#expectCharacter(path, id);
      demand(!this.#away.has(id), path, absenceOf(id));
      demand(ids.indexOf(id) === index, path, `${quote(id)} is listed twice`);
    }
    const expected = expectations(until, this.#shape, ['until']);
    demand(expected.length > 0, ['until'], 'must not be empty');
    const takes = fields.takes === undefined ? undefined : expectedNumber(fields.takes, 'duration', ['takes']);
    const boundsMs = typeof takes === 'number' ? [takes] : Object.values(takes ?? {});
    const withinMs = limitMs ?? DEFAULT_WAIT_MS + Math.max(0, ...boundsMs);
    if (limitMs !== undefined) this.#withinDays(['within'], this.leastMs + limitMs);
    return { expected, ids, withinMs, takes };
  }

  #expectCharacter(path: Path, id: string | undefined): void {
    if (id === undefined || this.#world.get(id)) return;
    throw invalid('invalidScenario', path, unknownName('character', id, this.#ids));
  }

  #changeSpots({ addSpot, removeSpot }: StepFields): Spot | undefined {
    const { spots } = this.#world;
    const spot = addSpot && within(['addSpot'], () => rehearseSpot(this.#world, addSpot));
    if (removeSpot !== undefined && !spots.remove(removeSpot)) {
      const ids = spots.all.map(({ id }) => id);
      throw invalid('invalidScenario', ['removeSpot'], unknownName('spot', removeSpot, ids));
    }
    return spot;
  }

  #changeVetoes({ veto, lift }: StepFields): void {
    this.#expectCharacter(['veto', 'who'], veto?.who);
    this.#expectCharacter(['lift', 'who'], lift?.who);
    if (veto) this.#vetoes.set(veto.gate, (this.#vetoes.get(veto.gate) ?? new Set<string | undefined>()).add(veto.who));
    if (!lift) return;
    const named = this.#vetoes.get(lift.gate);
    const wasThere = lift.who === undefined ? named?.size && this.#vetoes.delete(lift.gate) : named?.delete(lift.who);
    const whom = lift.who === undefined ? '' : ` for ${quote(lift.who)}`;
    demand(!!wasThere, ['lift'], `there is no veto on ${lift.gate}${whom} to lift`);
  }

  #checkNews({ news }: StepFields, who: string): void {
    if (!news) return;
    demand(who === news.actor || who === news.target, ['news'], `${quote(who)} is neither its actor nor its target`);
    // A journal may hold the end of an activity that a retune has just removed.
    if (news.event !== 'begun') return;
    const activities = this.#allRules.flatMap((rules) => Object.entries(rules.activities));
    const names = new Set(activities.flatMap(([name, { target }]) => (target ? [name] : [])));
    expectName('invalidScenario', 'activity with a target', names, ['news', 'activity'], news.activity);
  }

  #command({ send, request }: StepFields, who: string): CheckedStep['command'] {
    demand(send === undefined || request === undefined, ['request'], 'a step has a `send` or a `request`, not both');
    if (request !== undefined) return { type: 'request', command: request };
    if (send === undefined) return undefined;
    const command = readCommand(send) as Command;
    within(['send'], () => this.#world.get(who)?.can(command));
    return { type: 'send', command };
  }
}

function absenceOf(id: string): string {
  return `${quote(id)} has left; \`rejoin: true\` brings it back`;
}

/** Only the shape of its command is checked, since one that names what the rules lack is skipped. */
function checkedDelivery({ delivery }: StepFields): StepFields['delivery'] {
  if (delivery?.command === undefined) return delivery;
  const given = readCommand(delivery.command);
  const schema = isRecord(given) ? commandSchema(String(given.type)) : undefined;
  demand(!!schema, ['delivery', 'command'], `expected a command, got ${quote(given)}`);
  return { ...delivery, command: validate(schema as z.ZodType, given, 'invalidScenario', ['delivery', 'command']) };
}
