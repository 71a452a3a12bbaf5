/** The product of all regions is far too large to walk, so regions are explored in groups, each with its own moves. */
import type { Command, Rules } from '../../src/index.js';
import type { Move } from './paths.js';

const plain = (...types: Command['type'][]) => types.map((type) => ({ type }) as Command);
const set = (gauge: string, ...values: number[]) => values.map((value): Command => ({ type: 'set', gauge, value }));
const wait = (ms: number): Move => ({ type: 'wait', ms });
const veto = (gate: Command['type']): Move => ({ type: 'veto', gate });
const pose = (...postures: string[]) => postures.map((to) => ({ type: 'posture', to }) as Command);
const hit: Command = { type: 'damage', amount: 1, penetrating: true };
const arrest: Command = { type: 'arrest', duration: '3s', extend: true };

export function groupsOf(rules: Rules): Move[][] {
  const go = (...gaits: string[]) =>
    gaits.map((gait) => (rules.steps ? { type: 'step', run: gait === 'sprint' } : { type: 'move', gait }) as Command);
  const hide = Object.keys(rules.hiding?.spots ?? {}).map((spot): Command => ({ type: 'hide', spot }));
  const life = [...plain('kill', 'revive', 'respawn'), { type: 'kill', permanent: true } as const];
  return [
    [...life, ...set('health', 0, 100), hit, wait(30_000)],
    set('stamina', 0, 20, 100),
    [
      { type: 'incapacitate', source: 'net' },
      ...plain('recapacitate', 'respawn'),
      { type: 'recapacitate', source: 'net' },
      veto('recapacitate'),
    ],
    [...go('idle', 'sneak', 'walk', 'jog', 'sprint'), ...pose('standing', 'crouching', 'prone'), wait(1000)],
    [...go('sprint'), ...pose('standing', 'sliding', 'climbing', 'vaulting'), ...set('stamina', 0), wait(1000)],
    [...plain('knockOut', 'rouse', 'respawn', 'kill', 'revive'), veto('posture')],
    [...plain('sleep', 'respawn'), wait(30_000)],
    [...plain('tie', 'struggle', 'respawn'), wait(30_000)],
    [{ type: 'flashlight', on: true }, ...set('stress', 85), ...plain('respawn')],
    [...pose('climbing'), { type: 'incapacitate' }],
    [...plain('sleep', 'wake', 'knockOut', 'rouse', 'kill'), hit, arrest, ...go('walk'), veto('sleep'), wait(30_000)],
    [{ type: 'tie', by: 'captor' }, { type: 'captorLeaves' }, ...go('walk'), veto('tie'), wait(5000)],
    [{ type: 'tie', by: 'captor', duration: 0 }, { type: 'captorLeaves' }],
    [...plain('tie', 'untie', 'struggle', 'knockOut', 'kill'), hit, arrest, wait(30_000)],
    [arrest, ...plain('release'), { type: 'flashlight', on: true }, { type: 'flashlight', on: false }, wait(30_000)],
    [...set('stress', 0, 25, 45, 65, 85, 100), wait(5000)],
    [...hide, ...pose('crouching')],
    [
      { type: 'hide', spot: 'cover' },
      { type: 'peek', direction: 'left' },
      { type: 'spotted', eject: true },
      ...plain('unhide', 'unpeek', 'holdBreath', 'animationDone', 'knockOut'),
      ...[hit, veto('hide'), wait(3000)],
    ],
    ...Object.entries(rules.needs).map(([name, { min, max }]) =>
      set(name, ...[0, 0.2, 0.55, 1].map((share) => min + share * (max - min))),
    ),
  ];
}
