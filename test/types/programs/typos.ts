// Each line that ends in a comment must fail to compile, with that word in the message. No other line may.
import { createWorld, defineRules } from 'vitalchart';
import { loadRules } from 'vitalchart/server';
import { ada, rules, world } from './city.js';
import type { Names } from './mountain.js';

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
