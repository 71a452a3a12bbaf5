/** Bars, texts and prompts. All but the name of the place come from the view, so a reload restores them. */
import type { Bar, Meta, Veto, View } from 'vitalchart';
import type { ConnectionStatus } from 'vitalchart/client';
import { type Tile, tileAt } from '../shared/map.js';
import type { Scene } from '../shared/messages.js';
import { bannerWords, barWords, refusalWords } from './words.js';

/** A key and what it does. `wait` is the share of its cooldown that is left. */
export type Prompt = { key: string; label: string; wait?: number };

const PLACES: { [T in Tile]?: string } = {
  marsh: 'Marsh',
  water: 'Pond',
  hut: 'Your hut',
  bed: 'Your bed',
  yard: "The guard's yard",
  cell: 'Jail',
};

const COLOURS: Record<string, string> = {
  health: '#f0645a',
  stamina: '#8fd46a',
  hunger: '#f2a94b',
  thirst: '#5aa9f0',
  breath: '#8fe6ee',
  stress: '#c58af0',
};

function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function log(text: string | undefined, className = ''): void {
  if (!text) return;
  const lines = element('log');
  for (const line of [...lines.children]) if (line.textContent === text) line.remove();
  lines.append(Object.assign(document.createElement('p'), { textContent: text, className }));
  if (lines.children.length > 4) lines.firstElementChild?.remove();
}

export function showRefusal(vetoes: Veto[]): void {
  log(refusalWords(vetoes), 'refusal');
}

function showBanner([title = '', advice = '']: string[]): void {
  element('title').textContent = title;
  element('advice').textContent = advice;
}

export function showLink(status: ConnectionStatus): void {
  element('prompts').replaceChildren();
  if (status.state === 'reconnecting') showBanner(['Reconnecting', 'Is the demo still running?']);
  if (status.state === 'closed') showBanner(['Disconnected', `${status.reason} Reload to play here.`]);
}

function promptFor({ key, label, wait = 0 }: Prompt): HTMLElement {
  const prompt = document.createElement('p');
  prompt.append(Object.assign(document.createElement('kbd'), { textContent: key }), label);
  prompt.style.setProperty('--wait', `${100 * wait}%`);
  return prompt;
}

function rowFor({ id, fraction, state }: Bar, label: string): HTMLElement {
  const row = document.createElement('label');
  row.append(label, Object.assign(document.createElement('progress'), { value: fraction }));
  row.style.accentColor = COLOURS[id] ?? '#ffd479';
  row.classList.toggle('alarming', !['ok', 'normal', 'calm', null].includes(state));
  return row;
}

export function showHud(view: View, meta: Meta, { player, arrestInMs }: Scene, prompts: Prompt[]): void {
  element('place').textContent = PLACES[tileAt(player)] ?? 'Meadow';
  element('bars').replaceChildren(...view.bars.map((bar) => rowFor(bar, barWords(bar, view, meta))));
  element('prompts').replaceChildren(...prompts.map(promptFor));
  showBanner(bannerWords(view, meta, arrestInMs));
}
