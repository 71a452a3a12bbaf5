import type { Cue } from '../types/cues.js';

type TypeOf<T> = T extends number ? 'number' : T extends boolean ? 'boolean' : 'string';
type FieldsOf<C> = { readonly [Key in Exclude<keyof C, 'type' | 'id' | 'age'>]: TypeOf<NonNullable<C[Key]>> };

const ofDose = { effect: 'string', source: 'string' } as const;
const ofActivity = { activity: 'string', actor: 'string', target: 'string' } as const;
const ofFootfall = { gait: 'string', surface: 'string', loudness: 'number' } as const;

/** The fields of each cue, for formulas and scenarios to read. The type keeps this in step with `Cue`. */
export const CUE_FIELDS: { readonly [T in Cue['type']]: FieldsOf<Extract<Cue, { type: T }>> } = {
  changed: { region: 'string', from: 'string', to: 'string' },
  winded: {},
  confiscate: {},
  damaged: { amount: 'number', kind: 'string', direct: 'boolean', source: 'string', by: 'string', target: 'string' },
  absorbed: { amount: 'number', spot: 'string' },
  armourBroke: { slot: 'string' },
  healed: { amount: 'number', source: 'string' },
  lowHealth: { value: 'number' },
  died: { cause: 'string', by: 'string', permanent: 'boolean' },
  respawned: { penalty: 'boolean' },
  acted: { action: 'string' },
  effectApplied: ofDose,
  effectPulse: ofDose,
  effectEnded: { ...ofDose, reason: 'string' },
  begun: ofActivity,
  completed: ofActivity,
  interrupted: { ...ofActivity, reason: 'string', side: 'string' },
  sentenceChanged: { add: 'number' },
  hallucination: { kind: 'string' },
  compromised: { spot: 'string' },
  footstep: ofFootfall,
  landing: ofFootfall,
  idle: {},
  stuck: {},
  signal: { name: 'string', amount: 'number' },
};
