/** fast-check commands that do one thing to the model and to a real world, and then compare the two. */
import fc from 'fast-check';
import type { CheckedCommand } from '../../machines/types/commands.js';
import { type Character, type Cue, createWorld, resolveRules, type Save, type Verdict } from '../../src/index.js';
import type { RandomRules } from '../support/random-rules.js';
import { commandGroups, fits, IDS } from './commands.js';
import { agree, inOneOrder } from './compare.js';
import { numbersOf, type Preset, SPOT_KINDS } from './numbers.js';
import { asModelled, ModelWorld, type Objector } from './world.js';

type Real = ReturnType<typeof setUp>['real'];
type Move = fc.Command<ModelWorld, Real>;

const GATES = [
  'recapacitate',
  'recapacitate',
  'posture',
  'posture',
  'tie',
  'sleep',
  'hide',
  'act',
  'damage',
  'wake',
  'move',
];

const spotOf = (kind: string) => ({ id: kind, kind, slots: kind === 'grass' ? 2 : 1, blocksStress: kind === 'locker' });

/** One set of rules, as the model and the library each read it. */
export const bothOf = (rules: Preset | RandomRules) => ({
  numbers: numbersOf(rules),
  rules: resolveRules(rules as never),
});
type Both = ReturnType<typeof bothOf>;

export function setUp({ numbers, rules }: Both) {
  const model = new ModelWorld(numbers);
  const world = createWorld({ rules, seed: 1 });
  const cues: Cue[] = [];
  world.cues$.subscribe((cue) => cues.push(cue));
  const errors: string[] = [];
  world.errors$.subscribe((error) => errors.push(error.message));
  for (const spot of !numbers.off.includes('hiding') ? Object.keys(SPOT_KINDS).map(spotOf) : []) {
    world.spots.add(spot);
    model.spots.set(spot.id, spot);
  }
  for (const id of IDS) {
    world.spawn(id);
    model.join(id);
  }
  return { model, real: { world, errors, cues, saves: new Map<string, Save>(), plugins: [] as (() => void)[] } };
}

function move(label: string, run: Move['run'], check: Move['check'] = () => true, only?: string): Move {
  return {
    check,
    toString: () => label,
    run(model, real) {
      run(model, real);
      agree([], real.errors, 'errors');
      for (const id of only === undefined ? model.bodies.keys() : [only]) {
        agree(model.view(id), asModelled(real.world.get(id) as Character), id);
      }
      agree(inOneOrder(model.cues.splice(0) as Cue[]), inOneOrder(real.cues.splice(0)), 'cues');
    },
  };
}

function plain(verdict: Verdict) {
  return verdict.ok ? verdict : { ok: false, reasons: [...new Set(verdict.vetoes.map((it) => it.reason))].sort() };
}

function send(id: string, command: CheckedCommand) {
  const run: Move['run'] = (model, { world }) => {
    const character = world.get(id) as Character;
    const expected = model.send(id, command);
    agree(expected, plain(character.can(command)), 'can');
    agree(expected, plain(character.send(command)), 'send');
  };
  return move(
    `${id} ${JSON.stringify(command)}`,
    run,
    (model) => model.bodies.has(id) && fits(model.numbers, command),
    id,
  );
}

function advance(ms: number) {
  return move(`advance ${ms}`, (model, { world }) => {
    model.advance(ms);
    world.advance(ms);
  });
}

/** Takes a character out, or brings it back from its save. */
function comeOrGo(model: ModelWorld, { world, saves }: Real, id: string, awayMs = 0) {
  const character = world.get(id);
  if (character) {
    saves.set(id, JSON.parse(JSON.stringify(character.save())));
    world.despawn(id);
    model.leave(id);
  } else {
    world.spawn(id, { save: saves.get(id), awayMs });
    model.join(id, awayMs);
  }
}

/** One relog for each absence. */
function relog(id: string, ...absences: number[]) {
  return move(`relog ${id}, away for ${absences.join(' + ')}`, (model, real) => {
    for (const awayMs of absences) {
      if (model.bodies.has(id)) comeOrGo(model, real, id);
      comeOrGo(model, real, id, awayMs);
    }
  });
}

function retune({ numbers, rules }: Both, index: number) {
  return move(`retune to ${index}`, (model, { world }) => {
    model.retune(numbers);
    world.retune(rules);
  });
}

function toggleSpot(kind: string) {
  const run: Move['run'] = (model, { world }) => {
    if (world.spots.remove(kind)) return model.removeSpot(kind);
    world.spots.add(spotOf(kind));
    model.spots.set(kind, spotOf(kind));
  };
  return move(`add or remove the spot ${kind}`, run, (model) => !model.numbers.off.includes('hiding'));
}

function object(objector: Objector) {
  const { id, gate, reason } = objector;
  return move(`a plugin vetoes ${gate} for ${id}`, (model, { world, plugins }) => {
    model.objectors.push(objector);
    const gates = { [gate]: (character: { id: string }) => (character.id === id ? reason : undefined) };
    plugins.push(world.use({ name: reason, gates }));
  });
}

const removePlugins = move('remove the plugins', (model, { plugins }) => {
  model.objectors = [];
  for (const remove of plugins.splice(0)) remove();
});

/** Sequences of moves: one arbitrary for each pair of groups of commands that a run leans on. */
export function sequences(all: Both[], maxCommands: number) {
  const { tick } = all[0].numbers;
  const isCustom = all.length > 1;
  const groups = commandGroups(all.map(({ numbers }) => numbers));
  const central = groups.filter((group) => group.central);
  const id = fc.constantFrom('ada', 'ada', 'ada', 'ada', ...IDS);
  const spans = [1, tick / 2, tick - 1, tick, tick, 200, 300, 500, 900, 1000, 1000, 2000, 3000, 4900, 5000, 8000];
  const absences = fc.array(fc.constantFrom(...spans, 30_000), { minLength: 1, maxLength: 4 });
  const others = [
    { weight: 40, arbitrary: fc.constantFrom(...spans).map(advance) },
    { weight: 2, arbitrary: fc.constantFrom(10_000, 20_000, 29_900, 30_000).map(advance) },
    { weight: 4, arbitrary: id.map((it) => relog(it, 0)) },
    { weight: isCustom ? 6 : 1, arbitrary: fc.tuple(id, absences).map(([who, slices]) => relog(who, ...slices)) },
    { weight: isCustom ? 8 : 1, arbitrary: fc.constantFrom(...all.map(retune)) },
    { weight: 1, arbitrary: id.map((it) => move(`${it} comes or goes`, (model, real) => comeOrGo(model, real, it))) },
    { weight: 1, arbitrary: fc.constantFrom(...Object.keys(SPOT_KINDS)).map(toggleSpot) },
    {
      weight: 3,
      arbitrary: fc.record({ id, gate: fc.constantFrom(...GATES), reason: fc.constantFrom('no', 'never') }).map(object),
    },
    { weight: 2, arbitrary: fc.constant(removePlugins) },
  ];
  const pairs = central.flatMap((first, index) => central.slice(index + 1).map((second) => [first, second]));
  return pairs.map((pair) => {
    const sends = groups.map((group) => ({
      weight: pair.includes(group) || (isCustom && group.name === 'own') ? 30 : 3,
      arbitrary: fc.tuple(id, group.arbitrary).map(([who, command]) => send(who, command)),
    }));
    return fc.commands([fc.oneof(...others, ...sends)], { maxCommands, size: 'max' });
  });
}
