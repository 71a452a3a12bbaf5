/** Bars, texts and prompts. All but the name of the place come from the view, so a reload restores them. */
import type { Bar, Cue, Veto, View } from 'vitalchart';
import type { ConnectionStatus } from 'vitalchart/client';
import { type Catalogue, cueText, englishCues } from 'vitalchart/client';
import { type Tile, tileAt } from '../shared/map.js';
import type { Scene } from '../shared/messages.js';

/** An empty text silences a cue. */
const CUES: Catalogue = {
  ...englishCues,
  'effectApplied.gameMarsh': 'The mud drags at your legs.',
  'effectApplied.gameWater': 'You dive under.',
  'effectApplied.gameHut': 'You are safe in here.',
  'effectApplied.gameApple': 'Crunch. Stolen apples taste best.',
  'effectApplied.gameBed': '',
  effectEnded: '',
  healed: '',
};

/** A reason that is not listed is shown as it is. */
const REASONS: Record<string, string> = {
  full: 'you are full',
  moving: 'stand still first',
  tooFar: 'it is too far away',
  disabled: 'these rules switch that off',
  hiding: 'you are hiding',
  sleeping: 'you are asleep',
  catatonic: 'you are frozen with fear',
  offline: 'there is no connection',
};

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

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function log(text: string, className = ''): void {
  const lines = element('log');
  for (const line of [...lines.children]) if (line.textContent === text) line.remove();
  lines.append(Object.assign(document.createElement('p'), { textContent: text, className }));
  if (lines.children.length > 4) lines.firstElementChild?.remove();
}

export function showCue(cue: Cue): void {
  const text = cueText(cue, CUES);
  if (text) log(text);
}

export function showRefusal(vetoes: Veto[]): void {
  log(`You cannot: ${vetoes.map(({ reason }) => REASONS[reason] ?? reason).join(', ')}.`, 'refusal');
}

function showBanner([title = '', advice = '']: string[]): void {
  element('banner').hidden = title === '';
  write('title', title);
  write('advice', advice);
}

export function showLink(status: ConnectionStatus): void {
  element('prompt').hidden = true;
  if (status.state === 'reconnecting') showBanner(['Reconnecting', 'Is the demo still running?']);
  if (status.state === 'closed') showBanner(['Disconnected', `${status.reason} Reload to play here.`]);
}

function bannerFor({ states, timers, inputInverted }: View): string[] {
  const left = timers.arrest === undefined ? '' : `: ${Math.ceil(timers.arrest / 1000)} s`;
  if (states.life !== 'alive') return [`You are ${states.life}`];
  if (states.custody === 'arrested') return [`In jail${left}`, 'Try reloading the page. You will still be here.'];
  if (states.bonds === 'beingTied') return ['Caught!', 'Get ready to struggle.'];
  if (states.bonds === 'tied') return ['Tied up', 'Break free before he takes you to jail.'];
  if (states.stress === 'catatonic') return ['Frozen with fear'];
  return inputInverted ? ['Terrified', 'Your controls are reversed.'] : [];
}

const rows = new Map<string, HTMLElement>();

function rowFor({ id, kind, fraction, state }: Bar): HTMLElement {
  let row = rows.get(`${kind}.${id}`);
  if (!row) {
    row = document.createElement('label');
    row.append(id, document.createElement('progress'));
    rows.set(`${kind}.${id}`, row);
  }
  const bar = row.lastChild as HTMLProgressElement;
  bar.value = fraction;
  bar.style.color = COLOURS[id] ?? '#ffd479';
  row.classList.toggle('alarming', !['ok', 'normal', 'calm', null].includes(state));
  return row;
}

export function showHud(view: View, { player }: Scene, action: string | undefined): void {
  write('place', PLACES[tileAt(player)] ?? 'Meadow');
  const bars = view.bars.map(rowFor);
  const { children } = element('bars');
  if (bars.length !== children.length || bars.some((bar, index) => bar !== children[index])) {
    element('bars').replaceChildren(...bars);
  }
  showBanner(bannerFor(view));
  element('prompt').hidden = !action;
  write('action', action ?? '');
}
