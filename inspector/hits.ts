/** Follows each hit that one character takes or deals, through all that it sets off on anyone. */

import type { CharacterRuntime } from '../actors/character-runtime.js';
import type { FollowUp, Letter, StepResult } from '../machines/engine/host.js';
import type { MachineEvent } from '../machines/machine/machine.js';
import { listenToHits, type TracedHit } from '../machines/systems/damage/trace.js';
import type { Consequence, Hit } from './protocol.js';

/** The most that is listed under one hit. Reactions that feed each other can run to thousands. */
const MAX_CONSEQUENCES = 50;

interface Aftermath {
  readonly consequences: readonly Consequence[];
  readonly letters: readonly Letter[];
}

/** `told` gets each hit once everything that it set off has happened. Gives the function that stops following. */
export function followHits(member: CharacterRuntime, told: (hit: Hit) => void): () => void {
  const { members, outbox } = member.world;
  /** Those that have landed in the step that is under way, and those that each undelivered letter follows from. */
  let landed: [TracedHit, Hit][] = [];
  const awaited = new Map<object, Hit[]>();
  const involved = new Set<string>();

  /** Another character is watched only until the world is quiet again. */
  function involve(id: string): void {
    const other = members.get(id);
    if (!other || involved.has(id)) return;
    involved.add(id);
    const stop = other.watch({ after: (event, result) => afterStep(id, event, result) });
    outbox.post(() => {
      stop();
      involved.delete(id);
    });
  }

  function add(hit: Hit, { consequences, letters }: Aftermath): void {
    hit.setOff.push(...consequences.slice(0, MAX_CONSEQUENCES - hit.setOff.length));
    for (const { to, notice } of hit.setOff.length < MAX_CONSEQUENCES ? letters : []) {
      const content = contentOf(notice);
      if (!content) continue;
      awaited.set(content, [...(awaited.get(content) ?? []), hit]);
      involve(to);
    }
  }

  function afterStep(id: string, event: MachineEvent, result: StepResult): void {
    const hits = landed;
    landed = [];
    const content = contentOf(event);
    const delivered = event.type === 'delivery' ? event.delivery.command : undefined;
    for (const hit of (content && awaited.get(content)) || []) add(hit, aftermathOf(id, result));
    // A step that failed has changed nothing.
    if (result.verdict?.ok === false) return;
    for (const [traced, hit] of hits) {
      const sent = result.followUps.find(({ command }) => command === traced.command);
      const rest = aftermathOf(id, { ...result, followUps: result.followUps.filter((it) => it !== sent) });
      const isCause = traced.command === (delivered ?? event);
      hit.source ??= sent?.reaction ?? null;
      hit.isOneOfSeveral = !isCause && hits.length > 1;
      add(hit, isCause ? rest : answersTo(traced, rest));
      outbox.post(() => {
        awaited.clear();
        told(hit);
      });
    }
  }

  return listenToHits({
    host: member,
    hear(traced) {
      const { victim, blow, steps } = traced;
      const { by, kind, source } = blow;
      // Nobody can watch the step in which a character spawns.
      if (!members.has(victim)) return;
      landed.push([traced, { victim, by, kind, source, steps, setOff: [], isOneOfSeveral: false }]);
      involve(victim);
    },
  });
}

/** A step's cues and commands, in the order in which they came. */
function aftermathOf(id: string, { cues, followUps, letters }: StepResult): Aftermath {
  const consequences: Consequence[] = cues.map((cue) => ({ id, cue }));
  for (const followUp of followUps.toReversed()) consequences.splice(followUp.firstCue, 0, { id, ...followUp });
  return { consequences, letters };
}

/** What stays the same object from the sending of a letter to its delivery. */
function contentOf(event: MachineEvent): object | undefined {
  return event.type === 'delivery' ? event.delivery : event.type === 'news' ? event.news : undefined;
}

/** A pulse shares its step with other causes, so only the reactions of its stages and to its cues count as its own. */
function answersTo(hit: TracedHit, { consequences, letters }: Aftermath): Aftermath {
  const deaths = consequences.flatMap((it) => (hit.isFatal && 'cue' in it && it.cue.type === 'died' ? it.cue : []));
  const own = [...hit.cues, ...deaths];
  const stages = hit.steps.flatMap(({ kind, name, unmet }) =>
    kind === 'stage' && !unmet ? `damage.stages.${name}` : [],
  );
  const isAnswer = ({ reaction = '' }: Partial<FollowUp>): boolean =>
    stages.includes(reaction) || own.some(({ type }) => reaction.endsWith(`.on.${type}`));
  const isSent = (letter: Letter): boolean => {
    if (letter.notice.type !== 'delivery') return false;
    const { reaction, cue } = letter.notice.delivery;
    return hit.letters.includes(letter) || isAnswer({ reaction }) || (hit.isFatal && cue?.type === 'killed');
  };
  return {
    consequences: consequences.filter((it) => ('cue' in it ? own.includes(it.cue) : isAnswer(it))),
    letters: letters.filter(isSent),
  };
}
