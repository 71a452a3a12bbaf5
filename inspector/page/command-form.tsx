import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Field, CommandForm as Form, Reply } from '../protocol.js';
import type { Store } from './store.js';
import { Vetoes } from './vetoes.js';

const HINTS = { text: '', number: '', boolean: '', duration: '30s', json: 'JSON' };

/** Text that is not what its field wants is sent as it is: the library's own error then names the field and the cause. */
function read({ kind, isNullable }: Field, text: string): unknown {
  if (isNullable && text === 'null') return null;
  if (kind === 'text') return text;
  if (kind === 'boolean') return text === 'true';
  if (kind !== 'json') return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function CommandForm({ store, id, forms }: { store: Store; id: string; forms: Form[] }): VNode {
  const [type, setType] = useState('recapacitate');
  const [reply, setReply] = useState<Reply | undefined>(undefined);
  const isDisabled = !store.mayControl || !store.history?.isPresent;
  return useMemo(() => {
    const form = forms.find((it) => it.type === type) ?? (forms[0] as Form);
    const send = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const data = new FormData(event.currentTarget as HTMLFormElement);
      const given = form.fields.filter(({ name }) => data.get(name) !== '');
      const fields = Object.fromEntries(given.map((field) => [field.name, read(field, String(data.get(field.name)))]));
      store.scrubTo(undefined);
      setReply(await store.ask({ type: 'send', id, command: { type: form.type, ...fields } }));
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
            setReply(undefined);
          }}
        >
          <optgroup label="Intents">{options(true)}</optgroup>
          <optgroup label="Server commands">{options(false)}</optgroup>
        </select>
        {form.fields.map((field) => (
          <Input key={`${form.type} ${field.name}`} field={field} />
        ))}
        <button type="submit" class="primary" disabled={isDisabled}>
          Send
        </button>
        <output class={reply?.error ? 'error' : undefined}>
          {reply?.error}
          {reply?.verdict &&
            (reply.verdict.ok ? (
              'Accepted.'
            ) : (
              <>
                Refused:
                <Vetoes vetoes={reply.verdict.vetoes} />
              </>
            ))}
        </output>
      </form>
    );
  }, [forms, id, type, reply, isDisabled]);
}

function Input({ field }: { field: Field }): VNode {
  const { name, kind, isRequired, isNullable } = field;
  const choices = kind === 'boolean' ? ['true', 'false'] : field.choices;
  const title = [name, isRequired ? 'required' : 'optional', isNullable && 'may be null'].filter(Boolean).join(', ');
  if (choices.length === 0) {
    const placeholder = HINTS[kind] ? `${name} (${HINTS[kind]})` : name;
    return (
      <input
        name={name}
        aria-label={name}
        title={title}
        placeholder={placeholder}
        required={isRequired}
        autocomplete="off"
        maxLength={4000}
      />
    );
  }
  return (
    <select name={name} aria-label={name} title={title}>
      {!isRequired && <option value="">{name}</option>}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {name}: {choice}
        </option>
      ))}
    </select>
  );
}
