/** How commands, cues and other characters read in the log and under a hit. */
import type { VNode } from 'preact';
import { cueText } from '../../../machines/catalogue.js';
import type { FollowUp } from '../../../machines/engine/host.js';
import type { Command, Verdict } from '../../../machines/types/commands.js';
import type { Cue } from '../../../machines/types/cues.js';
import { detailText, fieldsText } from '../common/words.js';
import { Vetoes } from './vetoes.js';

export function CharacterLink({ id }: { id: string }): VNode {
  return <a href={`#${new URLSearchParams({ id })}`}>{id}</a>;
}

export function Reaction({ reaction, command, verdict }: FollowUp): VNode {
  return (
    <span class="reaction">
      <span class="detail">↳ {reaction}</span> <Sent command={command} verdict={verdict} />
    </span>
  );
}

/** `name` stands in for the command's type. */
export function Sent(props: { command: Command | null; verdict: Verdict; name?: string | undefined }): VNode {
  const { command, verdict, name = command?.type ?? 'bad request' } = props;
  const { ok, ...outcome } = verdict;
  return (
    <>
      <b class={ok ? undefined : 'turned-down'}>{name}</b> {command && detailText(command)}
      {verdict.ok ? <span class="detail"> {fieldsText(outcome)}</span> : <Vetoes vetoes={verdict.vetoes} />}
    </>
  );
}

export function CueText({ cue, guard }: { cue: Cue; guard?: string | null }): VNode {
  if (cue.type === 'changed') {
    return (
      <>
        <span class="detail">{cue.region}</span> {cue.from} → <b class="to">{cue.to}</b>{' '}
        {guard && <span class="detail">[{guard}]</span>}
      </>
    );
  }
  const { type, id: _id, age: _age, ...fields } = cue;
  const known = Object.entries(fields).filter(([, value]) => value !== null && String(value) !== '');
  return (
    <span title={cueText(cue)}>
      <span class="detail">cue</span> <b>{type}</b> {fieldsText(Object.fromEntries(known))}
    </span>
  );
}
