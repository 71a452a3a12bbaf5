import { expect } from 'vitest';
import { createMirror } from '../../../src/client/index.js';
import { createWorld } from '../../../src/index.js';
import { predictor } from '../../../src/predict/index.js';
import { createFeeds } from '../../../src/server/index.js';
import { laggyLink } from '../../support/laggy-link.mjs';
import { ALL_IN_REACH } from '../../support/precinct.js';

/** Ada on a slow link, a second after she has joined. `cued` is what the server said, and `heard` what the client did. */
export async function setUp({ rules = 'default', world: worldOptions = {}, ...options } = {}) {
  const world = createWorld({ rules, seed: 1, ...worldOptions });
  world.use(ALL_IN_REACH);
  world.errors$.subscribe((error) => expect.soft(error).toBeUndefined());
  const ada = world.spawn('ada');
  const link = laggyLink({ createFeeds, createMirror }, ada, world, { predictor, roundTripMs: 200, ...options });
  const { mirror, pass } = link;
  const [cued, heard, corrections] = [[], [], []];
  ada.cues$.subscribe((cue) => cued.push(cue));
  mirror.cues$.subscribe((cue) => heard.push(cue));
  mirror.corrections$.subscribe((correction) => corrections.push(correction));
  await pass(1000);

  /** The values that something of the view takes, frame by frame, without repeats. */
  async function watch(ms, read) {
    const values = [read(mirror.view())];
    await pass(ms, (view) => read(view) !== values.at(-1) && values.push(read(view)));
    return values;
  }

  /** Expects the mirror to show, at each age, just what the server has when it reaches that age. */
  async function expectEqual(ms = 1000) {
    const [shown, real] = [new Map(), new Map()];
    const ticking = world.ticks$.subscribe(() => real.set(ada.age, ada.view()));
    await pass(ms, (view) => shown.set(view.age, view));
    ticking.unsubscribe();
    const ages = [...shown.keys()].filter((age) => real.has(age));
    expect(ages.length).toBeGreaterThan(0);
    expect(ages.map((age) => shown.get(age))).toEqual(ages.map((age) => real.get(age)));
  }
  return { world, ada, link, mirror, pass, cued, heard, corrections, watch, expectEqual };
}

export const ofType = (cues, type) => cues.filter((cue) => cue.type === type);
export const SPRINT = { type: 'move', gait: 'sprint' };
export const JUMP = { type: 'act', action: 'jump' };
