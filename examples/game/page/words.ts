/** Everything that the page says. No id of the rules reaches the player. */
import type { Bar, Cue, Meta, Veto, View } from 'vitalchart';
import { type Catalogue, cueText, englishCues, englishVetoes, vetoText } from 'vitalchart/client';
import { nameOf } from '../shared/messages.js';

/** The built-in timers that have a bar. The rules' own names have their words in `meta`. */
const TIMERS: Record<string, string> = {
  tie: 'being tied',
  struggle: 'struggling',
  sleep: 'dozing',
  knockOut: 'knocked out',
  arrest: 'sentence',
  catatonic: 'frozen',
};

const CAUSES: Record<string, string> = {
  physical: 'A blow struck you down.',
  breath: 'You drowned.',
  hunger: 'You starved.',
  thirst: 'Thirst got you.',
};

/** An empty text silences a cue. */
const TEXTS: Catalogue = {
  ...englishCues,
  ...englishVetoes,
  'effectApplied.gameMarsh': 'The mud drags at your legs.',
  'effectApplied.gameWater': 'You dive under.',
  'effectApplied.gameHut': 'The guard never comes in here.',
  'effectApplied.gameApple': 'Crunch. Stolen apples taste best.',
  'effectApplied.gameGrabbed': 'The guard has you by the collar.',
  'effectApplied.gameBed': '',
  'effectApplied.gameShield': 'You raise your shield.',
  shielded: 'Your shield stops {amount} damage.',
  effectEnded: '',
  acted: '',
  'stress.calm': '',
  healed: '',
  begun: '',
  completed: '',
  // There are no weapons here, and whatever slows a player has words of its own.
  confiscate: '',
  'mobility.incapacitated': '',
  'mobility.able': '',
  'refused.tooFar': 'Get closer first.',
  'refused.activity.*': 'You have your hands full.',
  'refused.targetOf.*': 'Someone has hold of you.',
};

export function cueWords(cue: Cue, { states }: View): string | undefined {
  // Jail and death end the bonds too, but that is no escape.
  const isUnbound = cue.type === 'changed' && cue.region === 'bonds' && cue.to === 'free';
  if (isUnbound && (states.custody === 'arrested' || states.life.endsWith('dead'))) return undefined;
  if (cue.type === 'interrupted' && cue.reason === 'cancelled' && cue.actor)
    return cue.actor === cue.id ? 'You let go.' : `${nameOf(cue.actor)} lets go.`;
  if (cue.type === 'dealt' && cue.amount === 0) return 'Your blow is blocked.';
  return cueText(cue, TEXTS);
}

export function refusalWords(vetoes: Veto[]): string {
  return vetoes[0] ? vetoText(vetoes[0], TEXTS) : '';
}

/** `knockedOut` becomes "knocked out". */
export const asWords = (id: string): string => id.replace(/(?=[A-Z])/g, ' ').toLowerCase();

export function barWords({ id, kind }: Bar, { activity }: View, { gauges, activities }: Meta): string {
  if (kind === 'gauge') return String(gauges[id]?.label ?? asWords(id));
  if (id === 'activity') return String(activities[activity?.name ?? '']?.doing ?? 'busy');
  return TIMERS[id] ?? String(activities[id.replace('target:', '')]?.done ?? asWords(id.replace('target:', '')));
}

/** A title, which may be empty, and a line of advice. */
export function bannerWords(view: View, meta: Meta, arrestInMs: number | undefined): string[] {
  const { states, timers, activity, causeOfDeath: cause } = view;
  const after = (ms: number | undefined): string => (ms === undefined ? '' : `: ${Math.ceil(ms / 1000)} s`);
  const doing = (name: string) => meta.activities[name]?.doing ?? 'holding';
  const [held] = view.targetOf;
  const helper = held && `${nameOf(held.by)} is ${doing(held.activity)} you.`;
  const why = CAUSES[cause ?? ''] ?? `Cause: ${asWords(cause ?? '')}.`;
  const threat = arrestInMs === undefined ? helper : `He takes you to jail in ${(arrestInMs / 1000).toFixed(1)} s.`;
  if (states.life === 'dying') return [`Dying${after(timers.dying)}`, `${why} ${helper ?? 'A friend can revive you.'}`];
  if (states.life !== 'alive') return ['You are dead', why];
  if (states.consciousness === 'knockedOut')
    return [`Knocked out${after(timers.knockOut)}`, threat ?? (timers.knockOut ? '' : 'You can get up now.')];
  if (states.custody === 'arrested')
    return [`In jail${after(timers.arrest)}`, 'Try reloading the page. You will still be here.'];
  if (states.bonds === 'beingTied') return ['Caught!', threat ?? 'Get ready to struggle.'];
  if (states.bonds === 'tied') return ['Tied up', threat ?? 'Struggle to break free.'];
  if (states.bonds === 'struggling') return [`Struggling${after(timers.struggle)}`, threat ?? 'Nearly there.'];
  if (states.stress === 'catatonic') return ['Frozen with fear'];
  if (view.inputInverted) return ['Terrified', 'Your controls are reversed.'];
  if (helper) return ['', helper];
  if (activity?.target) return ['', `You are ${doing(activity.name)} ${nameOf(activity.target)}.`];
  return ['', "Steal the guard's apples. Crouch to sneak, and hide before he sees you."];
}
