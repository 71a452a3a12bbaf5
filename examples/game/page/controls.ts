/** Keys become intents, which vitalchart judges, and inputs, which the game's server judges. */
import type { Intent, View } from 'vitalchart';
import type { Connection } from 'vitalchart/client';
import { withinReach } from '../shared/map.js';
import type { Input, Scene } from '../shared/messages.js';
import { showRefusal } from './hud.js';

type Action = { label: string; intent: Intent } | { label: string; input: Input };

/** What the E key does here and now. */
export function actionFor({ states, tags, spot }: View, { player }: Scene): Action | undefined {
  if (states.life !== 'alive') return { label: 'Start again', input: { type: 'respawn' } };
  if (tags.includes('down') || states.consciousness === 'dozing') return { label: 'Get up', intent: { type: 'wake' } };
  if (states.bonds === 'tied') return { label: 'Struggle', intent: { type: 'struggle' } };
  if (states.bonds === 'beingTied' || states.bonds === 'struggling') return undefined;
  if (spot !== null) return { label: 'Come out', intent: { type: 'unhide' } };
  const thing = withinReach(player);
  if (thing?.tile === 'locker') return { label: 'Hide in the locker', intent: { type: 'hide', spot: thing.id } };
  if (thing?.tile === 'bed') return { label: 'Sleep', intent: { type: 'sleep' } };
  return thing && { label: 'Eat an apple', input: { type: 'eat' } };
}

export function listenToKeys(connection: Connection, currentScene: () => Scene | undefined): void {
  const { mirror } = connection;
  const held = new Set<string>();
  const isHeld = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));

  async function request(intent: Intent): Promise<void> {
    const verdict = await mirror.request(intent);
    if (!verdict.ok) showRefusal(verdict.vetoes);
  }

  function steer(): void {
    const x = isHeld('KeyD', 'ArrowRight') - isHeld('KeyA', 'ArrowLeft');
    const y = isHeld('KeyS', 'ArrowDown') - isHeld('KeyW', 'ArrowUp');
    const gait = x === 0 && y === 0 ? 'idle' : isHeld('ShiftLeft', 'ShiftRight') ? 'sprint' : 'walk';
    if (connection.send({ type: 'steer', x, y } satisfies Input)) void request({ type: 'move', gait });
  }

  function press(code: string): void {
    const view = mirror.view();
    const scene = currentScene();
    if (!view || !scene) return;
    if (code === 'KeyC')
      void request({ type: 'posture', to: view.states.posture === 'crouching' ? 'standing' : 'crouching' });
    const action = code === 'KeyE' ? actionFor(view, scene) : undefined;
    if (action && 'intent' in action) void request(action.intent);
    else if (action) connection.send(action.input);
  }

  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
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
