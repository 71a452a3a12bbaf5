// Each line that ends in a comment must fail to compile, with that word in the message. No other line may.
import { createWorld, defineRules, viewOf } from 'vitalchart';
import { createFeeds, createGateway, createSessions, loadRules } from 'vitalchart/server';
import { ada, rules, world } from './city.js';
import type { Names } from './mountain.js';
import { binding, client, feeds, gateway, keeper, mirror, roomMirror, server, sessions, transport } from './online.js';

ada.is('arested'); // arested
ada.is('hunger.emty'); // hunger.emty
ada.is('hunger.low'); // hunger.low
ada.is('thirst.empty'); // thirst.empty
ada.is('flashlight.on'); // flashlight.on
ada.is('poison'); // poison
ada.is('recoil'); // recoil
ada.stat('laod'); // laod
ada.send({ type: 'act', action: 'dodge' }); // dodge
ada.can({ type: 'act', action: 'pnuch' }); // pnuch
ada.send({ type: 'apply', effect: 'tazed' }); // tazed
ada.send({ type: 'remove', effect: 'tazed' }); // tazed
ada.send({ type: 'remove', tag: 'stuned' }); // stuned
ada.send({ type: 'flag', name: 'onduty', on: true }); // onduty
ada.send({ type: 'set', gauge: 'hungr', value: 1 }); // hungr
ada.send({ type: 'adjust', gauge: 'battery', amount: 1 }); // battery
ada.send({ type: 'setMax', gauge: 'helth', max: 1 }); // helth
ada.send({ type: 'consume', restores: { hunger: 1, alcohl: 1 } }); // alcohl
ada.send({ type: 'setStat', stat: 'lod', value: 1 }); // lod
ada.send({ type: 'damage', amount: 1, kind: 'fier' }); // fier
ada.send({ type: 'enter', region: 'jobs', state: 'off' }); // jobs
ada.send({ type: 'enter', region: 'job', state: 'driver' }); // driver
ada.send({ type: 'enter', region: 'life', state: 'dead' }); // life
ada.send({ type: 'begin', activity: 'lokpick' }); // lokpick
ada.send({ type: 'setProfile', name: 'gaurd' }); // gaurd
ada.is('activity.escrot'); // activity.escrot
ada.is('target.lockpick'); // target.lockpick
ada.view().activity?.name === 'escrt'; // escrt
ada.publicView().targetOf.some(({ activity }) => activity === 'cary'); // cary
ada.cues$.subscribe((cue) => cue.type === 'completed' && cue.activity === 'tie'); // tie
world.use({ name: 'a', gates: { begin: (_, { activity }) => activity !== 'pick' } }); // pick
ada.view().gauges.hungr; // hungr
ada.view().gauges.boredom.value; // undefined
ada.view().stats.capcity; // capcity
ada.view().states.custdy; // custdy
ada.view().states.job === 'fising'; // fising
ada.view().tags.includes('mery'); // mery
ada.view().flags.includes('vehical'); // vehical
ada.view().effects.some(({ effect }) => effect === 'slw'); // slw
ada.publicView().states.bonds === 'tide'; // tide
ada.changes$.subscribe((view) => view.gauges.stamnia); // stamnia
world.spawn('bob', { profile: 'gaurd' }); // gaurd
world.spawn('bob', { max: { stamna: 80 } }); // stamna
world.get('bob')?.is('tide'); // tide
world.characters.some((it) => it.is('ded')); // ded
world.spawns$.subscribe((it) => it.is('alvie')); // alvie
world.cues$.subscribe((cue) => cue.type === 'acted' && cue.action === 'jmup'); // jmup
world.cues$.subscribe((cue) => cue.type === 'changed' && cue.region === 'job' && cue.to === 'none'); // none
ada.cues$.subscribe((cue) => cue.type === 'effectEnded' && cue.effect === 'tasd'); // tasd
world.use({ name: 'a', gates: { move: (it) => !it.is('stuned') } }); // stuned
world.use({ name: 'a', gates: { act: (_, { action }) => action !== 'puch' } }); // puch
createWorld({ rules, strict: true, plugins: [{ name: 'a', gates: { move: (it) => it.is('bsy') } }] }); // bsy
createWorld({ rules, strict: true, probes: { stuck: (it) => it.is('noclp') } }); // noclp
createWorld({ rules, strict: true }).spawn('a').is('boredom.ok'); // boredom.ok
createWorld({ rules: 'blank', strict: true }).spawn('a').view().gauges.stamina.value; // never
createWorld({ rules: 'blank' }).spawn('a').view().gauges.stamina.value; // never
createWorld({ rules: { stamina: null } })
  .get('a')
  ?.view().gauges.stamina.value; // never
createWorld({ strict: true }).spawn('a').is('starvng'); // starvng
createWorld({ rules: 'rolepaly', strict: true }); // rolepaly
createWorld({ rules: { stamnia: null }, strict: true }); // stamnia
createWorld({ profiles: { a: { tick: 50, nedes: null } }, strict: true }); // nedes
defineRules({ tick: 50, efects: {} }); // efects
defineRules({ needs: { a: { max: 1, rates: [{ perSecond: 1, wehn: ['dead'] }] } } }); // wehn
const climber = createWorld({ rules: loadRules<Names>('mountain.yaml'), strict: true }).spawn('a');
climber.is('bottledOxigen'); // bottledOxigen

ada.view().cooldowns.pnuch; // pnuch
ada.view().cooldownLengths.pnuch; // pnuch
ada.view().timers.arest; // arest
ada.publicView(ada).gauges.helth; // helth
ada.publicView().effects.some(({ effect }) => effect === 'tazed'); // tazed
ada.actor.send({ type: 'apply', effect: 'tazed' }); // tazed
ada.actor.getSnapshot().hasTag('arested'); // arested
ada.actor.getSnapshot().matches({ job: 'fising' }); // fising
ada.actor.getSnapshot().matches({ jbo: 'off' }); // jbo
ada.actor.getSnapshot().can({ type: 'act', action: 'pnuch' }); // pnuch
ada.actor.getSnapshot().value.custdy; // custdy
ada.actor.subscribe((snapshot) => snapshot.hasTag('ded')); // ded
ada.actor.on('acted', ({ action }) => action === 'jmup'); // jmup
viewOf(ada.actor.getSnapshot()).gauges.hungr; // hungr

(await keeper.join(world, 'bob')).is('tide'); // tide
keeper.join(world, 'bob', { profile: 'gaurd' }); // gaurd
gateway.players.get('bob')?.character.is('tide'); // tide
gateway.messages$.subscribe(({ player }) => player.character.send({ type: 'act', action: 'pnuch' })); // pnuch
(await gateway.hold('bob')).character.stat('laod'); // laod
gateway.hold('bob', { max: { helth: 1 } }); // helth
createGateway({ server, world, authenticate: (id) => ({ id, profile: 'gaurd' }) }); // gaurd
sessions.connects$.subscribe(({ character }) => character.is('alvie')); // alvie
sessions.open({ id: 'bob', stats: { lod: 1 } }, transport); // lod
createSessions({ world, sees: (viewer) => (viewer.is('blnd') ? [] : ['bob']) }); // blnd
createFeeds(world, { sees: (viewer) => (viewer.is('blnd') ? [] : ['bob']) }); // blnd
feeds.open(ada, () => {}).character.is('tide'); // tide
(await binding.join(client, 'bob')).is('tide'); // tide
binding.characterOf(client)?.is('tide'); // tide
binding.publicViews$.subscribe(({ view }) => view?.tags.includes('mery')); // mery
mirror.request({ type: 'act', action: 'pnuch' }); // pnuch
mirror.can({ type: 'begin', activity: 'lokpick' }); // lokpick
mirror.view()?.gauges.hungr; // hungr
mirror.changes$.subscribe(({ cooldowns }) => cooldowns.pnuch); // pnuch
mirror.cues$.subscribe((cue) => cue.type === 'effectEnded' && cue.effect === 'tasd'); // tasd
mirror.others.get('bob')?.gauges.helth; // helth
mirror.meta.effects.tazed; // tazed
roomMirror.view()?.stats.capcity; // capcity
