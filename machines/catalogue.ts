import { eitherSide } from './engine/basics/either-side.js';
import { own } from './engine/basics/own.js';
import { actionsTexts } from './systems/actions/texts.js';
import { activitiesTexts, activitiesVetoes } from './systems/activities/texts.js';
import { bondsTexts, bondsVetoes } from './systems/bonds/texts.js';
import { consciousnessTexts, consciousnessVetoes } from './systems/consciousness/texts.js';
import { custodyTexts, custodyVetoes } from './systems/custody/texts.js';
import { damageTexts } from './systems/damage/texts.js';
import { effectsTexts, effectsVetoes } from './systems/effects/texts.js';
import { flagsVetoes } from './systems/flags/texts.js';
import { flashlightVetoes } from './systems/flashlight/texts.js';
import { gaitTexts, gaitVetoes } from './systems/gait/texts.js';
import { hidingTexts, hidingVetoes } from './systems/hiding/texts.js';
import { lifeTexts, lifeVetoes } from './systems/life/texts.js';
import { mobilityTexts, mobilityVetoes } from './systems/mobility/texts.js';
import { needsTexts, needsVetoes } from './systems/needs/texts.js';
import { postureVetoes } from './systems/posture/texts.js';
import { sensesTexts } from './systems/senses/texts.js';
import { staminaTexts, staminaVetoes } from './systems/stamina/texts.js';
import { stressTexts, stressVetoes } from './systems/stress/texts.js';
import type { Veto } from './types/commands.js';
import type { Cue } from './types/cues.js';

/**
 * Texts by key: a cue's type, `region.state` for a change, or a type and its subject, as in `effectApplied.poison`.
 * The keys of vetoes start with `refused`, so one catalogue can hold both.
 */
export type Catalogue = Readonly<Record<string, string>>;

// Each system's texts are in a file of their own, so that a client's bundle takes in nothing else of it.
/** The English texts, addressed to the player. `{name}` stands for that field of the cue. */
export const englishCues: Catalogue = Object.freeze({
  interrupted: 'You were interrupted.',
  ...lifeTexts,
  ...damageTexts,
  ...mobilityTexts,
  ...staminaTexts,
  ...actionsTexts,
  ...activitiesTexts,
  ...gaitTexts,
  ...consciousnessTexts,
  ...bondsTexts,
  ...custodyTexts,
  ...stressTexts,
  ...hidingTexts,
  ...needsTexts,
  ...effectsTexts,
  ...sensesTexts,
});

/**
 * A cue as a sentence for its player. It is undefined for a change of state that the catalogue has no words for,
 * such as one of gait. The result is plain text: escape it before you put it in HTML.
 *
 * @example
 * cueText(cue, { ...englishCues, 'radiation.sick': 'Your skin burns.' });
 */
export function cueText(cue: Cue, catalogue: Catalogue = englishCues): string | undefined {
  const fields: Readonly<Record<string, unknown>> = { ...cue };
  const subject = fields.effect ?? fields.activity ?? fields.action ?? fields.kind ?? fields.cause;
  const key = cue.type === 'changed' ? `${cue.region}.${cue.to}` : `${cue.type}.${subject}`;
  const template = own(catalogue, key) ?? own(catalogue, cue.type);
  return template && fill(template, fields);
}

const vetoTexts = {
  ...eitherSide({ busy: 'are busy', despawned: 'have left the game' }),
  cooldown: 'You must wait a moment.',
  unmet: 'You do not meet the conditions for that.',
  'target.unmet': 'That cannot be done to them now.',
  noTarget: 'There is nobody to do that to.',
  'target.noTarget': 'There is nobody to do that to.',
  'target.*': 'That cannot be done to them now: {reason}.',
  'limits.limit': 'You cannot take any more.',
  'rules.disabled': 'That is not part of this game.',
  'guard.*': 'You cannot do that now.',
  vetoed: 'You cannot do that now.',
  error: 'Something went wrong.',
  'request.busy': 'Try again in a moment.',
  'request.forbidden': 'You are not allowed to do that.',
  'request.invalid': 'The server did not understand that.',
  'mirror.offline': 'You are not connected.',
  'mirror.unanswered': 'The server did not answer.',
  ...lifeVetoes,
  ...mobilityVetoes,
  ...staminaVetoes,
  ...gaitVetoes,
  ...postureVetoes,
  ...consciousnessVetoes,
  ...bondsVetoes,
  ...custodyVetoes,
  ...stressVetoes,
  ...hidingVetoes,
  ...flashlightVetoes,
  ...needsVetoes,
  ...activitiesVetoes,
  ...effectsVetoes,
  ...flagsVetoes,
};

/** The English for refusals, addressed to the player. `{source}` and `{reason}` stand for the veto's, as words. */
export const englishVetoes: Catalogue = Object.freeze({
  refused: 'You cannot do that now: {reason}.',
  ...Object.fromEntries(Object.entries(vetoTexts).map(([key, text]) => [`refused.${key}`, text])),
});

/**
 * A veto as a sentence for the player who was refused. The first of these keys wins: `refused.unmet.REQUIRES`,
 * `refused.SOURCE.REASON`, `refused.REASON`, `refused.SOURCE.*` and `refused`. If the catalogue has none, the sentence is English.
 * The result is plain text: escape it before you put it in HTML.
 *
 * @example
 * vetoText(veto, { ...englishVetoes, 'refused.tooFar': 'Get closer first.' });
 */
export function vetoText({ source, reason, requires }: Veto, catalogue: Catalogue = englishVetoes): string {
  // A reason by itself is said of the player, so it will not do for the target.
  const ofPlayer = source === 'target' ? [] : [`refused.${reason}`];
  const ofRequirement = requires === undefined || source === 'target' ? [] : [`refused.unmet.${requires}`];
  const keys = [...ofRequirement, `refused.${source}.${reason}`, ...ofPlayer, `refused.${source}.*`, 'refused'];
  const [template] = [catalogue, englishVetoes].flatMap((texts) => keys.flatMap((key) => own(texts, key) ?? []));
  return fill(template as string, { source: asWords(source), reason: asWords(reason) });
}

/** `onDuty` becomes "on duty". A plugin's reason that is prose already only loses its full stop. */
function asWords(name: string): string {
  if (/\s/.test(name)) return name.replace(/[.!]$/, '');
  return name
    .replace(/[._]|(?<=[a-z\d])(?=[A-Z])/g, ' ')
    .trim()
    .toLowerCase();
}

function fill(template: string, fields: Readonly<Record<string, unknown>>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = own(fields, name);
    return typeof value === 'number' ? String(Math.round(value * 10) / 10) : String(value ?? whole);
  });
}
