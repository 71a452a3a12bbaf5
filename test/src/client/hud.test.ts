import { describe, expect, test } from 'vitest';
import { createWorld } from '../../../src/index.js';
import { json, setUp } from '../../support/feeds.js';
import { seeded } from '../../support/laggy-link.mjs';

const rules = {
  health: { seenBy: 'everyone', meta: { label: 'Life' } },
  team: { seenBy: 'team' },
  needs: { mana: { start: 37, every: '1s', rates: [{ perSecond: 0.5 }], seenBy: 'team' } },
  effects: {
    burn: { duration: '4s', seenBy: 'everyone', meta: { icon: 'fire.png', tint: [1, 0, 0] } },
    ward: { duration: '6s', reapply: 'extend', seenBy: 'team' },
    curse: { duration: '5s' },
  },
  actions: { bolt: { cooldown: '3s', meta: { key: 'Q' } } },
  activities: {
    cast: { duration: '2s', seenBy: 'everyone', interruptedBy: [] },
    eat: { duration: '2s' },
    signal: { duration: '2s', seenBy: 'team', interruptedBy: [] },
    whisper: { duration: '2s', seenBy: 'target', target: {} },
    pickpocket: { duration: '2s', seenBy: 'self', target: { do: [{ type: 'setStat', stat: 'cash', value: 0 }] } },
  },
  stats: { cash: 5 },
};
const news = ({ heard }, from = 0) => heard.slice(from).filter(({ type }) => type !== 'beat');

async function party(options = {}) {
  const rig = setUp({ rules, ...options });
  for (const [id, team] of Object.entries({ ada: 'red', bob: 'red', eve: 'blue' })) {
    rig.world.spawn(id, { team });
    // So that their ages differ, and the pulses of their needs too.
    await rig.pass(300);
  }
  const [ada, bob, eve] = ['ada', 'bob', 'eve'].map(rig.join);
  await rig.pass(100);
  return { ...rig, ada, bob, eve };
}

describe('a public view', () => {
  test('has no gauge, effect, team or time of an activity unless the rules say so, even for a teammate', () => {
    const world = createWorld({ rules: { activities: { eat: { duration: '2s' } } } });
    const [ada, bob] = ['ada', 'bob'].map((id) => world.spawn(id, { team: 'red' }));
    ada.send({ type: 'apply', effect: 'slow' });
    ada.send({ type: 'begin', activity: 'eat' });
    const { gauges, effects, team, activity } = ada.publicView(bob);
    expect([gauges, effects, team, activity]).toEqual([{}, [], null, { name: 'eat', target: null }]);
    expect(ada.team).toBe('red');
  });

  test('shows everyone, and the team, what the rules let each see, and never who cast an effect', async () => {
    const { ada, bob, eve, pass } = await party();
    for (const effect of ['burn', 'ward', 'curse']) ada.character.send({ type: 'apply', effect, by: 'eve' });
    ada.character.send({ type: 'begin', activity: 'signal' });
    await pass(500);
    const [ofFriend, ofFoe] = [bob, eve].map(({ mirror }) => mirror.others.get('ada'));
    const burn = { effect: 'burn', strength: 1, stacks: 1, remaining: 3500, length: 4000 };
    expect(Object.keys(ofFoe.gauges)).toEqual(['health']);
    expect([ofFoe.effects, ofFoe.team, ofFoe.activity, ofFoe.states.activity]).toEqual([[burn], null, null, 'idle']);
    expect(Object.keys(ofFriend.gauges)).toEqual(['health', 'mana']);
    expect(ofFriend.effects).toEqual([burn, { ...burn, effect: 'ward', remaining: 5500, length: 6000 }]);
    expect(ofFriend.activity).toEqual({ name: 'signal', target: null, remaining: 1500, length: 2000 });
    expect(ofFriend.team).toBe('red');
  });

  test('has bars that move with no traffic', async () => {
    const { ada, bob, pass } = await party();
    ada.character.send({ type: 'damage', amount: 50 });
    ada.character.send({ type: 'set', gauge: 'mana', value: 50 });
    await pass(100);
    const { others } = bob.mirror;
    const [mark, held] = [bob.heard.length, others.get('ada')];
    const before = json(held);
    await pass(20_000);
    expect(news(bob, mark)).toEqual([]);
    expect([...others.values()][0].gauges).toMatchObject({ health: { value: 50 }, mana: { value: 60 } });
    expect(others.get('ada')).toEqual(ada.character.publicView(bob.character));
    expect(held).toEqual(before);
  });

  test('of a hider has its bars only for its team, and its foes are sent nothing', async () => {
    const { world, ada, bob, eve, pass } = await party();
    world.spots.add({ id: 'meadow', kind: 'grass', slots: 1 });
    ada.character.send({ type: 'hide', spot: 'meadow' });
    await pass(1200);
    const mark = eve.heard.length;
    ada.character.send({ type: 'set', gauge: 'health', value: 40 });
    ada.character.send({ type: 'apply', effect: 'burn' });
    await pass(100);
    expect(eve.mirror.others.get('ada')).toMatchObject({ visible: false, effects: [] });
    expect([eve.mirror.others.get('ada').gauges, news(eve, mark)]).toEqual([{}, []]);
    expect(bob.mirror.others.get('ada')).toMatchObject({ visible: false, effects: [{ effect: 'burn' }] });
  });

  test.each(['ada', 'bob'])("loses the team's part when %s changes team, with nothing that came after", async (who) => {
    const { world, ada, bob, pass } = await party();
    const mark = bob.heard.length;
    world.get(who).send({ type: 'team', name: 'blue' });
    ada.character.send({ type: 'apply', effect: 'ward' });
    ada.character.send({ type: 'set', gauge: 'mana', value: 77.125 });
    await pass(300);
    expect(Object.keys(bob.mirror.others.get('ada').gauges)).toEqual(['health']);
    expect(JSON.stringify(bob.heard.slice(mark))).not.toMatch(/ward|77\.125/);
  });

  test('tells a new teammate nothing of the time before', async () => {
    const { ada, eve, pass } = await party();
    ada.character.send({ type: 'set', gauge: 'mana', value: 11.125 });
    await pass(5000);
    eve.character.send({ type: 'team', name: 'red' });
    await pass(100);
    expect(eve.mirror.others.get('ada').gauges.mana.value).toBe(13.625);
    expect(JSON.stringify(eve.heard)).not.toContain('11.125');
  });

  test('sends nothing at a change of team that the rules keep secret', async () => {
    const { ada, bob, eve, pass } = await party({ rules: { health: { seenBy: 'everyone' } } });
    const marks = [bob, eve].map(({ heard }) => heard.length);
    ada.character.send({ type: 'team', name: 'blue' });
    await pass(300);
    expect([news(bob, marks[0]), news(eve, marks[1])]).toEqual([[], []]);
  });

  test.each([1, 2, 3])(
    "is the server's own in every mirror, through random play, teams and sight: seed %i",
    async (seed) => {
      const random = seeded(seed);
      const pick = (...choices) => choices[Math.floor(random() * choices.length)];
      const ids = ['ada', 'bob', 'eve'];
      const sight = new Map(ids.map((id) => [id, ids]));
      const { world, pass, ada, bob, eve } = await party({ sees: ({ id }) => sight.get(id) });
      const steps = [
        () => ({ type: 'team', name: pick('red', 'blue', null) }),
        () => ({ type: 'set', gauge: pick('health', 'mana'), value: pick(20, 99.5, 100) }),
        () => ({ type: 'apply', effect: pick('burn', 'ward', 'curse') }),
        () => ({ type: 'begin', activity: pick('cast', 'eat', 'signal') }),
        () => ({ type: 'move', gait: pick('idle', 'walk') }),
      ];
      for (let turn = 0; turn < 300; turn++) {
        for (let left = pick(0, 1, 4); left > 0; left--) world.get(pick(...ids)).send(pick(...steps)());
        if (random() < 0.2)
          sight.set(
            pick(...ids),
            ids.filter(() => random() < 0.7),
          );
        if (random() < 0.1) {
          const player = pick(ada, bob, eve);
          player.feed.close();
          player.open();
        }
        await pass(100);
        for (const { mirror, character } of [ada, bob, eve]) {
          const seen = sight.get(character.id).filter((id) => id !== character.id);
          expect(Object.fromEntries(mirror.others)).toEqual(
            Object.fromEntries(seen.map((id) => [id, world.get(id).publicView(character)])),
          );
        }
      }
      const lists = [ada, bob, eve].flatMap(({ heard }) =>
        heard.flatMap(({ patches }) => (patches ? [patches.map(([id]) => id)] : [])),
      );
      expect(lists.filter((list) => new Set(list).size < list.length)).toEqual([]);
    },
  );
});

describe('an activity', () => {
  test('that only its actor sees reaches neither its target nor anyone else, and still takes effect', async () => {
    const { ada, bob, eve, pass } = await party({ prediction: true });
    eve.feed.receive({ type: 'probe', ref: 1 });
    const marks = [bob, eve].map(({ heard }) => heard.length);
    const cues = [];
    eve.character.cues$.subscribe((cue) => cues.push(cue));
    ada.character.send({ type: 'begin', activity: 'pickpocket', target: 'eve' });
    await pass(1000);
    expect([news(bob, marks[0]), news(eve, marks[1])]).toEqual([[], []]);
    eve.feed.receive({ type: 'probe', ref: 2 });
    expect(eve.character.is('target.pickpocket')).toBe(true);
    expect(JSON.stringify(eve.character.view())).not.toContain('pickpocket');
    expect(ada.mirror.view().activity).toEqual({ name: 'pickpocket', target: 'eve' });
    await pass(1000);
    expect(eve.mirror.view().stats.cash).toBe(0);
    expect(JSON.stringify([eve.heard.slice(marks[1]), cues])).not.toMatch(/pickpocket|ada/);
  });

  test('that is secret does its work once, also when its actor sends the target a command', () => {
    const count = [{ type: 'adjust', gauge: 'hunger', amount: -10 }];
    const steal = { duration: 100, seenBy: 'self', do: [{ ...count[0], to: 'other' }], target: { do: count } };
    const world = createWorld({ rules: { activities: { steal } } });
    const [ada, bob] = [world.spawn('ada'), world.spawn('bob')];
    ada.send({ type: 'begin', activity: 'steal', target: 'bob' });
    world.advance(100);
    expect(bob.view().gauges.hunger.value).toBe(80);
  });

  test('that its target sees is kept from the rest, its team too', async () => {
    const { ada, bob, eve, pass } = await party();
    const mark = bob.heard.length;
    ada.character.send({ type: 'begin', activity: 'whisper', target: 'eve' });
    await pass(100);
    expect(eve.mirror.view().targetOf).toEqual([{ activity: 'whisper', by: 'ada' }]);
    expect(news(bob, mark)).toEqual([]);
  });
});

describe('a HUD gets', () => {
  test('the whole length of a cooldown, and of an effect from when it was last applied', async () => {
    const { ada, pass } = await party();
    ada.character.send({ type: 'act', action: 'bolt' });
    ada.character.send({ type: 'apply', effect: 'ward' });
    await pass(1000);
    expect(ada.mirror.view()).toMatchObject({
      cooldowns: { bolt: 2000 },
      cooldownLengths: { bolt: 3000 },
      effects: [{ remaining: 5000, length: 6000 }],
    });
    ada.character.send({ type: 'apply', effect: 'ward' });
    await pass(1000);
    expect(ada.mirror.view().effects).toMatchObject([{ remaining: 10_000, length: 11_000 }]);
  });

  test("the meta of every profile once, its own profile's on top, and again only what changes", async () => {
    const orc = { health: { meta: { label: 'Hide' } }, effects: { frenzy: { meta: { icon: 'axe.png' } } } };
    const { world, ada, pass } = await party({ profiles: { orc } });
    expect(ada.mirror.meta).toEqual({
      gauges: { health: { label: 'Life' } },
      effects: { burn: { icon: 'fire.png', tint: [1, 0, 0] }, frenzy: { icon: 'axe.png' } },
      actions: { bolt: { key: 'Q' } },
      activities: {},
    });
    ada.character.send({ type: 'apply', effect: 'burn' });
    world.retune({ ...rules, actions: { bolt: { meta: { key: 'E' } } } });
    ada.character.send({ type: 'setProfile', name: 'orc' });
    await pass(1000);
    expect(ada.mirror.meta).toMatchObject({ gauges: { health: { label: 'Hide' } }, actions: { bolt: { key: 'E' } } });
    expect(JSON.stringify(ada.heard).match(/fire\.png/g)).toHaveLength(1);
  });

  test('no meta that JSON cannot carry', () => {
    expect(() => createWorld({ rules: { health: { meta: { draw() {} } } } })).toThrow(/health\.meta\.draw/);
  });
});
