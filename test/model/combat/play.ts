/** Plays random rules and commands on the model and the library, and throws at their first difference. */
import { createWorld } from '../../../src/index.js';
import { Arena, Runaway } from './arena.js';
import { CUE_FIELDS, cueLines, libraryLines, line, modelLines } from './compare.js';
import { Dice } from './dice.js';
import type { Cue } from './fighter.js';
import { command } from './random-reactions.js';
import { randomRules } from './random-rules.js';
import { ACTIONS, ACTIVITIES, type Command, CREDITED, IDS, type Rules, TICK } from './rules.js';

function randomCommand(dice: Dice, rules: Rules, isDead: boolean): Command {
  const { pick, int, odds } = dice;
  if (isDead && odds(0.5)) return { type: 'respawn' };
  const aim = (deed: { target?: object }) => deed.target && pick(IDS);
  const [action, activity] = [pick(ACTIONS), pick(ACTIVITIES)];
  if (odds(0.2)) return { type: 'act', action, target: aim(rules.actions[action]) };
  if (odds(0.25)) return { type: 'begin', activity, target: aim(rules.activities[activity]) };
  if (odds(0.15))
    return pick<Command>([
      { type: 'flag', name: 'alert', on: odds(0.5) },
      { type: 'team', name: pick(['red', 'red', null]) },
      { type: 'cancel' },
      pick<Command>([{ type: 'kill', by: pick(IDS) }, { type: 'respawn' }]),
    ]);
  const made = command(dice, (low, high, unit = 1) => int(low, high) * unit);
  return CREDITED.includes(made.type) && odds(0.8) ? { ...made, by: pick(IDS) } : made;
}

const json = (value: unknown) => JSON.parse(JSON.stringify(value));

/** `note` is told of each thing that happens, so that a test can see what the plays reach. */
export function play(seed: number, steps: number, note: (what: string) => void) {
  const dice = new Dice(seed);
  const rules = randomRules(dice);
  const arena = new Arena(rules);
  const world = createWorld({
    rules: json(rules),
    interpreter: seed % 8 === 0 ? 'xstate' : 'table',
    ...(seed % 5 === 0 && { delivery: 'everyTick' }),
  });
  const heard: Cue[] = [];
  const errors: string[] = [];
  const history: string[] = [];
  world.cues$.subscribe((cue) => cue.type in CUE_FIELDS && heard.push({ ...cue }));
  world.errors$.subscribe((error) => errors.push(error.message));

  function compare(step: string, verdicts: [model: string, library: string] = ['', '']) {
    history.push(step);
    const [model, library] = [[verdicts[0]], [verdicts[1], ...errors]];
    for (const me of arena.fighters) {
      const character = world.get(me.id);
      const cues = heard.filter((cue) => cue.id === me.id);
      const named = (text: string) => `${me.id} ${text}`;
      model.push(...[...cueLines(me.cues.splice(0)), ...modelLines(me)].map(named));
      if (character)
        library.push(...[...cueLines(cues), ...libraryLines(character, Object.keys(rules.stats))].map(named));
    }
    for (const { type, reason, shield } of heard.splice(0)) note([type, reason ?? shield ?? []].flat().join(' '));
    if (model.join('\n') === library.join('\n')) return;
    const error = new Error(
      `Seed ${seed} differs after ${history.slice(-5).join('\n')}\nRules: ${JSON.stringify(rules)}`,
    );
    throw Object.assign(error, { expected: model, actual: library, showDiff: true });
  }

  function send() {
    const me = dice.pick(arena.fighters);
    const sent = randomCommand(dice, rules, me.life === 'dead');
    const { reasons, dealt } = arena.send(me, sent);
    const verdict = world.get(me.id)?.send(json(sent));
    const refused = verdict?.ok === false ? verdict.vetoes.map((veto) => veto.reason) : [];
    // What else objects when there is no target is not specified.
    const text = (list: string[], amount: unknown) =>
      line('verdict', ...(list.includes('noTarget') ? ['noTarget'] : [...new Set(list)].sort()), amount);
    for (const reason of refused) note(`refused ${reason}`);
    compare(`${me.id} ${JSON.stringify(sent)}`, [
      text(reasons, dealt),
      text(refused, verdict?.ok ? verdict.dealt : null),
    ]);
  }

  /** Several ticks at once let the library skip those in which it sees nothing to do. */
  function wait(ticks: number) {
    for (let left = ticks; left > 0; left--) arena.tick();
    world.advance(ticks * TICK);
    compare(`${ticks} ticks`);
  }

  try {
    for (const id of seed % 2 ? IDS : [...IDS].reverse()) {
      const stats = { level: dice.int(1, 9), might: dice.int(1, 9) };
      arena.spawn(id, stats);
      world.spawn(id, { stats });
      compare(`spawning ${id} with ${JSON.stringify(stats)}`);
    }
    for (let step = 0; step < steps; step++) {
      if (dice.odds(0.7)) send();
      else wait(dice.pick([1, 1, 2, 3, 7]));
      note('step');
    }
  } catch (error) {
    if (!(error instanceof Runaway)) throw error;
    note('runaway');
  } finally {
    world.dispose();
  }
}
