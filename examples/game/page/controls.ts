/** Keys become intents, which vitalchart judges, and inputs, which the game's server judges. */
import type { Intent, View } from 'vitalchart';
import type { Connection, Mirror } from 'vitalchart/client';
import type { Footsteps } from '../shared/footsteps.js';
import { distance, withinReach } from '../shared/map.js';
import { ARMS_LENGTH, type Input, nameOf, type Scene } from '../shared/messages.js';
import { type Prompt, showRefusal } from './hud.js';

export type Action = Prompt & ({ intent: Intent } | { input: Input });

/** An action of the rules, under its own label and with its cooldown. */
function act(key: string, action: string, view: View, { meta }: Mirror, target?: string): Action {
  const label = `${meta.actions[action]?.label}${target ? ` ${nameOf(target)}` : ''}`;
  const wait = (view.cooldowns[action] ?? 0) / (view.cooldownLengths[action] ?? 1);
  return { key, label, wait, intent: { type: 'act', action, ...(target && { target }) } };
}

function useAction({ states, tags, spot }: View, { player }: Scene): Action | undefined {
  const key = 'E';
  if (tags.includes('down') || states.consciousness === 'dozing')
    return { key, label: 'Get up', intent: { type: 'wake' } };
  if (states.bonds === 'tied') return { key, label: 'Struggle', intent: { type: 'struggle' } };
  if (states.bonds === 'beingTied' || states.bonds === 'struggling') return undefined;
  if (spot !== null) return { key, label: 'Come out', intent: { type: 'unhide' } };
  const thing = withinReach(player);
  if (thing?.tile === 'locker') return { key, label: 'Hide in the locker', intent: { type: 'hide', spot: thing.id } };
  if (thing?.tile === 'bed') return { key, label: 'Sleep', intent: { type: 'sleep' } };
  return thing && { key, label: 'Eat an apple', input: { type: 'eat' } };
}

/** What can be done to the nearest player, going by its public view. */
function actionsOnOthers(view: View, { player, others }: Scene, mirror: Mirror): Action[] {
  if (view.activity) return [{ key: 'F', label: 'Let go', intent: { type: 'cancel' } }];
  const [nearest] = others.toSorted((a, b) => distance(a, player) - distance(b, player));
  const other = nearest && distance(nearest, player) <= ARMS_LENGTH && mirror.others.get(nearest.id);
  if (!other) return [];
  const { life, bonds, consciousness } = other.states;
  const begin = (key: string, activity: string): Action => ({
    key,
    label: `${mirror.meta.activities[activity]?.label} ${nameOf(other.id)}`,
    intent: { type: 'begin', activity, target: other.id },
  });
  const isDown = life !== 'alive' || consciousness === 'sleeping' || consciousness === 'knockedOut';
  const isTied = bonds === 'tied' || bonds === 'struggling';
  return [
    ...(life === 'alive' ? [act('Space', 'gameStrike', view, mirror, other.id)] : []),
    ...(life === 'dying' ? [begin('R', 'gameRevive')] : []),
    ...(isDown ? [begin('F', 'gameCarry')] : isTied ? [begin('F', 'gameEscort')] : []),
    ...(isTied ? [begin('T', 'gameUntie')] : bonds === 'free' && life === 'alive' ? [begin('T', 'gameTie')] : []),
  ];
}

/** What the keys do here and now. */
export function actionsFor(view: View, scene: Scene, mirror: Mirror): Action[] {
  // Not E, which a player may be hammering as the blow falls.
  if (view.states.life !== 'alive') return [{ key: 'Enter', label: 'Start again', input: { type: 'respawn' } }];
  const byHand = [act('Q', 'gameBlock', view, mirror), ...actionsOnOthers(view, scene, mirror)];
  return [useAction(view, scene) ?? [], view.weapons === 'held' && !view.spot ? byHand : []].flat();
}

export function listenToKeys(connection: Connection, footsteps: Footsteps, currentActions: () => Action[]): void {
  const { mirror } = connection;
  const held = new Set<string>();
  const isHeld = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));
  const actionFor = (code: string) => currentActions().find(({ key }) => key === code.replace('Key', ''));

  async function request(intent: Intent): Promise<void> {
    const verdict = await mirror.request(intent);
    if (!verdict.ok) showRefusal(verdict.vetoes);
  }

  function steer(): void {
    const x = isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft');
    const y = isHeld('KeyS', 'ArrowDown') - isHeld('KeyW', 'ArrowUp');
    const gait = x === 0 && y === 0 ? 'idle' : isHeld('ShiftLeft', 'ShiftRight') ? 'sprint' : 'walk';
    const [stamp, view] = [performance.now(), mirror.view()];
    if (view) footsteps.record(stamp, view);
    footsteps.angle = gait === 'idle' ? undefined : Math.atan2(y, x);
    if (connection.send({ type: 'steer', x, y, stamp } satisfies Input)) void request({ type: 'move', gait });
  }

  function press(code: string): void {
    const isCrouching = mirror.view()?.states.posture === 'crouching';
    if (code === 'KeyC') void request({ type: 'posture', to: isCrouching ? 'standing' : 'crouching' });
    const action = actionFor(code);
    if (action && 'intent' in action) void request(action.intent);
    else if (action) connection.send(action.input);
  }

  addEventListener('keydown', (event) => {
    const { code, repeat, ctrlKey, metaKey, altKey, target } = event;
    if (ctrlKey || metaKey || altKey || target instanceof HTMLInputElement) return;
    // A list or a link keeps the focus after a click, and would take these keys for itself.
    if (/^(Arrow|Space)/.test(code) || actionFor(code)) event.preventDefault();
    if (repeat) return;
    held.add(code);
    steer();
    press(code);
  });
  addEventListener('keyup', ({ code }) => held.delete(code) && steer());
  // A window without focus hears no key come up.
  addEventListener('blur', () => {
    held.clear();
    steer();
  });
  // A wish to move outlasts a disconnect, so each new link starts with the present one.
  connection.status$.subscribe(({ state }) => state === 'live' && steer());
}
