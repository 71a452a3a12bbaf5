import type { VNode } from 'preact';
import { LIMITS } from '../../../machines/engine/basics/limits.js';
import type { Command, Veto } from '../../../machines/types/commands.js';
import { clockText, detailText } from '../common/words.js';
import type { Verdicts } from '../state/history.js';
import type { Store } from '../state/store.js';
import { Vetoes } from './vetoes.js';

/** Those of one type go together, as in `act jump, dodge`. */
function Commands({ commands }: { commands: Command[] }): VNode {
  const types = [...new Set(commands.map(({ type }) => type))];
  const detail = (command: Command): string => {
    if (command.type === 'act') return command.action;
    if (command.type === 'begin') return command.activity;
    if (command.type === 'flashlight') return command.on ? 'on' : 'off';
    return command.type === 'step' || command.type === 'peek' ? '' : detailText(command);
  };
  return (
    <>
      {types.map((type, index) => (
        <span key={type}>
          {index > 0 && ' · '}
          <b>{type}</b>{' '}
          <span class="detail">
            {commands
              .filter((it) => it.type === type)
              .map(detail)
              .join(', ')}
          </span>
        </span>
      ))}
    </>
  );
}

/** The verdict on every intent, with those that are refused for the same reasons together. */
export function WhyNot({ store, answers, asOf }: Verdicts & { store: Store }): VNode {
  const allowed = answers.filter(({ verdict, slowed }) => verdict.ok && !slowed).map(({ command }) => command);
  const refusals = answers.filter(({ verdict }) => !verdict.ok).length;
  const [target] = answers.flatMap(({ command }) => ('target' in command && command.target) || []);
  const refused = new Map<string, { vetoes: Veto[]; commands: Command[] }>();
  for (const { command, verdict } of answers) {
    if (verdict.ok) continue;
    const key = JSON.stringify(verdict.vetoes);
    refused.set(key, { vetoes: verdict.vetoes, commands: [...(refused.get(key)?.commands ?? []), command] });
  }
  return (
    <section class="panel why-not" aria-label="Why not?">
      <h2>
        Why not?
        <small>
          {asOf !== undefined && (
            <b class="as-of" title="They were not asked for at this very moment, and had changed by the next time">
              as of {clockText(asOf)}:{' '}
            </b>
          )}
          {refusals} refused, {answers.length - refusals} allowed
        </small>
      </h2>
      {target !== undefined && (
        <label class="aim">
          Target
          <input
            list="others"
            autocomplete="off"
            maxLength={LIMITS.text}
            placeholder={target}
            value={store.isScrubbing ? target : (store.target ?? '')}
            onInput={({ currentTarget }) => store.aimAt(currentTarget.value)}
          />
        </label>
      )}
      <ul class="answers">
        {answers.map(
          ({ command, slowed }) =>
            slowed && (
              <li key={command.type} class="slowed">
                <Commands commands={[command]} /> is accepted, but the gait will be <b>{slowed.gait}</b>
                <Vetoes vetoes={slowed.vetoes} />
              </li>
            ),
        )}
        {[...refused].map(([key, { vetoes, commands }]) => (
          <li key={key} class="refused">
            <Commands commands={commands} />
            <Vetoes vetoes={vetoes} />
          </li>
        ))}
        {allowed.length > 0 && (
          <li class="allowed">
            <Commands commands={allowed} />
          </li>
        )}
      </ul>
    </section>
  );
}
