// Everything here must compile.
import { createServer } from 'node:http';
import type { Character, NamesOf, Plugin, StrictCharacter, StrictPlugin, StrictWorld, View, World } from 'vitalchart';
import { createWorld, cueText, defineRules, resolveRules, startJournal } from 'vitalchart';
import { inspect } from 'vitalchart/inspector';
import { createFeeds, createGateway, createKeeper, createMemoryStore, loadRules } from 'vitalchart/server';
import { ada, type guard, rules, world } from './city.js';
import type { Names as Mountain } from './mountain.js';

type Names = NamesOf<typeof rules | typeof guard>;

for (const tag of ['arrested', 'starving', 'hunger.empty', 'alcohol.ok', 'alcohol.tipsy', 'merry'] as const)
  ada.is(tag);
for (const tag of ['onDuty', 'vehicle', 'tased', 'stunned', 'overloaded', 'burdened', 'busy'] as const) ada.is(tag);
for (const tag of ['boredom.ok', 'activity.idle', 'activity.lockpick', 'target.escort', 'led'] as const) ada.is(tag);
ada.send({ type: 'begin', activity: 'escort', target: 'bob', duration: '5s' });
ada.send({ type: 'setProfile', name: 'guard' });
ada.cues$.subscribe((cue) => cue.type === 'interrupted' && (cue.activity === 'tie' || cue.activity === 'escort'));
ada.send({ type: 'act', action: 'jump' });
ada.send({ type: 'consume', restores: { hunger: 10 }, effect: 'slow' });
ada.send({ type: 'remove', tag: 'stunned' });
ada.send({ type: 'enter', region: 'seat', state: 'driver' });
ada.can({ type: 'arrest', duration: '5m' });
world.spawn('bob', { profile: 'guard', max: { health: 200 }, save: ada.save() });
world.retune({ extends: 'roleplay' });
world.timeScale = 2;
world.cues$.subscribe((cue) => cueText(cue));
export const sum: number = ada.stat('rank') + ada.view().gauges.health.value + (ada.view().gauges.hunger?.value ?? 0);
export const alone: number = createWorld({ rules, strict: true }).spawn('a').view().gauges.alcohol.value;

// Functions and plugins that are written apart.
const isWorking = (it: StrictCharacter<Names>): boolean => it.view().states.job === 'fishing';
world.characters.filter(isWorking);
const typed: StrictPlugin<Names> = {
  name: 'a',
  gates: { enter: (it, { state }) => state !== 'driver' || it.is('merry') },
};
const plain: Plugin = { name: 'b', gates: { act: (it, { action }) => it.is(action) } };
world.use(typed);
world.use(plain);
createWorld({ rules, strict: true, plugins: [plain] });
export const named: StrictWorld<Names> = world;

// A strict world goes wherever a plain one does.
const store = createMemoryStore();
const keeper = createKeeper({ store });
void keeper.join(world, 'cy');
void keeper.save(ada);
void inspect(world);
createFeeds(world).open(ada, () => {});
void createGateway({ server: createServer(), world, authenticate: () => 'ada' });
startJournal(ada);
export const view: View = ada.view();
export const character: Character = ada;
export const mountain = createWorld({ rules: loadRules<Mountain>('mountain.yaml'), strict: true });
mountain.spawn('a').is('bottledOxygen');
export const worlds: World[] = [
  world,
  mountain,
  createWorld({ strict: true }),
  createWorld({ rules: 'blank', strict: true }),
  createWorld({ rules: { stamina: null, needs: { stamina: {} } }, strict: true }),
];

// Where the compiler cannot know the names, any will do.
declare const name: string;
declare const table: Record<string, { duration: number }>;
export const vague = [
  createWorld({ rules: loadRules('a.yaml'), strict: true }),
  createWorld({ rules: resolveRules('horror'), strict: true }),
  createWorld({ rules: JSON.parse('{}'), strict: true }),
  createWorld({ rules: { ...rules, flags: ['more'] }, strict: true }),
  createWorld({ rules: defineRules({ effects: table }), strict: true }),
  createWorld({ rules: defineRules({ needs: { [name]: {} } }), strict: true }),
  createWorld({ rules, profiles: { a: loadRules('a.yaml') }, strict: true }),
  createWorld({ rules, strict: name === 'development' }),
] as const;
export const vagueWorlds: readonly World[] = vague;
for (const index of [0, 1, 2, 3, 4, 6, 7] as const) vague[index].spawn('a').is(name);
vague[0].spawn('a').send({ type: 'enter', region: name, state: name });
vague[5].spawn('a', { max: { [name]: 1 } }).view().states[name];

const cave = defineRules({ extends: 'blank', needs: { air: {}, oil: {} }, effects: { wet: {} } });
const deep = createWorld({
  rules: cave,
  profiles: { orc: { needs: { oil: null }, effects: { frenzy: {} } }, chief: { extends: cave, stats: { rank: 1 } } },
  strict: true,
}).spawn('orc', { profile: 'orc' });
deep.send({ type: 'apply', effect: 'frenzy' });
export const air: number = deep.view().gauges.air.value + deep.stat('rank');
// @ts-expect-error One profile has no oil.
export const oil: number = deep.view().gauges.oil.value;
// @ts-expect-error A profile extends the world's rules, which have no hunger.
deep.is('hunger.low');

// These have stamina after all.
const blankWithStamina = createWorld({ rules: { extends: 'blank', stamina: {} } });
const staminaAsNeed = createWorld({ rules: { extends: 'blank', needs: { stamina: {} } } });
export const reserves = [
  blankWithStamina.spawn('a').view().gauges.stamina.value,
  staminaAsNeed.spawn('a').view().gauges.stamina.value,
];
