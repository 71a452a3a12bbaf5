import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Field, CommandForm as Form, Reply } from '../../protocol.js';
import type { Store } from '../state/store.js';
import { fieldsOf, shownFields, shownText } from './form-values.js';
import { Vetoes } from './vetoes.js';

const HINTS = { text: '', number: '', boolean: '', duration: '30s', json: 'JSON' };

type Outcome = Pick<Reply, 'error' | 'verdict'> | 'sending';

export function CommandForm({ store, id, forms }: { store: Store; id: string; forms: Form[] }): VNode {
  const [type, setType] = useState('recapacitate');
  const [values, setValues] = useState<ReadonlyMap<string, string>>(new Map());
  const [outcome, setOutcome] = useState<Outcome | undefined>(undefined);
  const attempt = useRef(0);
  const isDisabled = !store.mayControl || !store.history?.isPresent;
  const { spots } = store;

  // An outcome is about one command to one character. It goes when the form stands for anything else.
  useLayoutEffect(() => {
    attempt.current++;
    setOutcome(undefined);
  }, [id, type, values]);
  // Clear an old verdict when Send is disabled, or it would look like the answer to a later press.
  useLayoutEffect(() => {
    if (isDisabled) setOutcome((old) => (old !== 'sending' && old?.verdict ? undefined : old));
  }, [isDisabled]);

  return useMemo(() => {
    const form = forms.find((it) => it.type === type) ?? (forms[0] as Form);
    const fields = shownFields(form.fields, values, spots);
    const send = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const mine = ++attempt.current;
      let command: object;
      try {
        command = { type: form.type, ...fieldsOf(fields, values) };
      } catch (error) {
        return setOutcome({ error: `Not sent: ${(error as Error).message}` });
      }
      store.scrubTo(undefined);
      setOutcome('sending');
      const reply = await store.ask({ type: 'send', id, command });
      if (mine === attempt.current) setOutcome(reply);
    };
    const options = (isIntent: boolean): VNode[] =>
      forms.filter((it) => it.isIntent === isIntent).map((it) => <option key={it.type}>{it.type}</option>);
    return (
      <form class="command" aria-label="Send a command" onSubmit={send}>
        <select
          aria-label="Command"
          value={form.type}
          onChange={({ currentTarget }) => {
            setType(currentTarget.value);
            setValues(new Map());
          }}
        >
          <optgroup label="Intents">{options(true)}</optgroup>
          <optgroup label="Server commands">{options(false)}</optgroup>
        </select>
        {fields.map((field) => (
          <Input
            key={`${form.type} ${field.name}`}
            field={field}
            value={shownText(field, values)}
            onInput={(text) => setValues((old) => new Map(old).set(field.name, text))}
          />
        ))}
        <button type="submit" class="primary" disabled={isDisabled}>
          Send
        </button>
        <output class={outcome !== 'sending' && outcome?.error ? 'error' : undefined}>{outcomeText(outcome)}</output>
      </form>
    );
  }, [forms, spots, id, type, values, outcome, isDisabled]);
}

/** Such a field suggests those in the roster, and takes any id: a world may have too many to list. */
function namesCharacter({ name }: Field): boolean {
  return name === 'target' || name === 'by';
}

function outcomeText(outcome: Outcome | undefined): VNode | string | undefined {
  if (outcome === 'sending') return 'Waiting for the server…';
  if (!outcome?.verdict) return outcome?.error;
  if (outcome.verdict.ok) return 'Accepted.';
  return (
    <>
      Refused:
      <Vetoes vetoes={outcome.verdict.vetoes} />
    </>
  );
}

function Input({ field, value, onInput }: { field: Field; value: string; onInput(text: string): void }): VNode {
  const { name, kind, isRequired, isNullable, choices } = field;
  const title = [name, isRequired ? 'required' : 'optional', isNullable && 'may be null'].filter(Boolean).join(', ');
  const shared = { name, 'aria-label': name, title, value };
  if (choices.length === 0) {
    return (
      <input
        {...shared}
        placeholder={HINTS[kind] ? `${name} (${HINTS[kind]})` : name}
        required={isRequired}
        autocomplete="off"
        list={namesCharacter(field) ? 'others' : undefined}
        maxLength={4000}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    );
  }
  return (
    <select {...shared} onChange={({ currentTarget }) => onInput(currentTarget.value)}>
      {!isRequired && <option value="">{name}</option>}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {name}: {choice}
        </option>
      ))}
    </select>
  );
}
