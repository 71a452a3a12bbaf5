import { expect, test } from 'vitest';
import { type Cue, cueText, englishCues } from '../../src/index.js';
import { alone, play } from '../support/play.js';

/** A rough day, with every type of cue in it. */
function everyCue() {
  const rules = {
    activities: { wave: { duration: 0 } },
    damage: { stages: { lungs: { absorb: 'breath', atMost: 1 } } },
  };
  const { world, ada } = play(rules, { probes: { stuck: () => true } });
  const cues: Cue[] = [];
  world.cues$.subscribe((cue) => cues.push(cue));
  ada.do(
    { type: 'act', action: 'jump' },
    { type: 'begin', activity: 'wave' },
    { type: 'footfall', surface: 'wood' },
    { type: 'footfall', surface: 'wood', landing: true },
  );
  ada.do({ type: 'tie' }).become('exhausted').move('sprint').wait(100).move('idle');
  ada
    .hideIn('locker')
    .do({ type: 'spotted' }, { type: 'damage', amount: 5 }, { type: 'apply', effect: 'bleeding' })
    .wait(5000);
  ada.do({ type: 'wear', slot: 'torso', item: { armour: 'light', durability: 1 } }, { type: 'arrest' }).hit(75);
  ada.do({ type: 'sentence', add: '1m' });
  ada.do({ type: 'heal', amount: 5 }).set('stress', 85).wait(900_000).do({ type: 'kill' }, { type: 'respawn' });
  ada.do({ type: 'heal', amount: 500 });
  world.spawn('cy').send({ type: 'damage', amount: 500, by: 'ada' });
  return cues;
}

test('cues carry ids and numbers, never sentences', () => {
  for (const cue of everyCue()) expect(JSON.stringify(cue)).not.toMatch(/\s/);
});

test('every type of cue has English words, with every blank filled', () => {
  const cues = everyCue().filter(({ type }) => type !== 'changed');
  expect(new Set(cues.map(({ type }) => type))).toEqual(
    new Set(Object.keys(englishCues).filter((key) => !key.includes('.'))),
  );
  for (const cue of cues) expect(cueText(cue)).toMatch(/^[A-Z][^{}]+\.$/);
});

test('a change that matters to the player has words, and a change of gait has none', () => {
  const texts = alone()
    .move('walk')
    .set('hunger', 20)
    .cues('changed')
    .map((cue) => cueText(cue));
  expect(texts).toEqual([undefined, 'You are hungry.']);
});

test('a catalogue of your own replaces the words, and the most specific key wins', () => {
  const cues = alone().do({ type: 'apply', effect: 'poison' }, { type: 'apply', effect: 'slow' }).cues('effectApplied');
  const french = { effectApplied: 'Effet : {effect}', 'effectApplied.poison': 'Empoisonné' };
  expect(cues.map((cue) => cueText(cue, french))).toEqual(['Empoisonné', 'Effet : slow']);
});
