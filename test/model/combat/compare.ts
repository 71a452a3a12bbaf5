/** What is compared, as lines of text from each side. */
import type { Character } from '../../../src/index.js';
import type { Cue, Fighter } from './fighter.js';
import { ACTIONS, ACTIVITIES, GAUGES } from './rules.js';

/** The fields of each type of cue that the model knows. */
export const CUE_FIELDS: Record<string, string[]> = {
  damaged: ['amount', 'lost', 'kind', 'zone', 'tags', 'direct', 'source', 'by'],
  shielded: ['amount', 'shield', 'kind', 'by'],
  dealt: ['victim', 'amount', 'lost', 'shielded', 'kind', 'tags', 'direct', 'source'],
  killed: ['victim', 'cause'],
  died: ['cause', 'by'],
  healed: ['amount', 'by'],
  overhealed: ['amount', 'by'],
  signal: ['name', 'amount', 'by'],
  effectApplied: ['effect', 'source'],
  effectEnded: ['effect', 'source', 'reason'],
  acted: ['action', 'target'],
  begun: ['activity', 'actor', 'target'],
  completed: ['activity', 'actor', 'target'],
  interrupted: ['activity', 'actor', 'target', 'reason', 'side'],
  respawned: [],
};

/** The odd offset keeps a value such as 1/128 off the edge between two roundings. */
const show = (value: unknown) => (typeof value === 'number' ? Number((value + 1.3e-7).toFixed(4)) : (value ?? '-'));
export const line = (...values: unknown[]) => values.map(show).join(' ');

export const cueLines = (cues: Cue[]) =>
  cues.map((cue) => line(cue.type, ...CUE_FIELDS[cue.type].map((field) => cue[field])));

const DEEDS = [...ACTIONS, ...ACTIVITIES];
const TAGS = ['alive', 'dying', 'dead', 'bane', 'keen', 'grim', 'born'];

export function modelLines(me: Fighter) {
  const { doing, age } = me;
  return [
    line('tags', ...TAGS.filter((tag) => me.is(tag))),
    ...GAUGES.map((name) => line(name, me.gauges[name], me.max(name))),
    ...Object.keys(me.rules.stats).map((name) => line(name, me.stat(name))),
    ...me.doses.map((dose) => line(dose.effect, dose.source, dose.strength, dose.stacks, dose.until - age)).sort(),
    line('cooldowns', ...DEEDS.map((name) => me.remaining(name))),
    line('doing', doing?.name, doing?.target?.id, doing && doing.until < Infinity ? doing.until - age : null),
    ...me.targetOf.map((link) => line('targetOf', link.name, link.actor.id)).sort(),
  ];
}

export function libraryLines(character: Character, stats: string[]) {
  const view = character.view();
  return [
    line('tags', ...TAGS.filter((tag) => view.tags.includes(tag))),
    ...GAUGES.map((name) => line(name, view.gauges[name].value, view.gauges[name].max)),
    ...stats.map((name) => line(name, view.stats[name])),
    ...view.effects.map((dose) => line(dose.effect, dose.source, dose.strength, dose.stacks, dose.remaining)).sort(),
    line('cooldowns', ...DEEDS.map((name) => view.cooldowns[name] ?? 0)),
    line('doing', view.activity?.name, view.activity?.target, view.timers.activity),
    ...view.targetOf.map((link) => line('targetOf', link.activity, link.by)).sort(),
  ];
}
