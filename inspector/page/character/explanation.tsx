import type { ComponentChildren, VNode } from 'preact';
import type { Explanation } from '../../../machines/explain/explanation.js';
import { exactText, signedText } from '../common/words.js';
import type { Store } from '../state/store.js';

/** A number that explains itself when it is clicked. */
export function Explainable(props: { store: Store; name: string; children: ComponentChildren }): VNode {
  const { store, name, children } = props;
  return (
    <button
      type="button"
      class="inline"
      title={`Explain ${name}`}
      aria-expanded={store.explaining === name}
      onClick={() => store.toggleExplanation(name)}
    >
      {children}
    </button>
  );
}

/** Only the present is explained: the server keeps no explanations, so it shows none while the user scrubs. */
export function ExplanationCard({ store }: { store: Store }): VNode | null {
  const { explaining: name, explained, isScrubbing, history } = store;
  if (name === undefined) return null;
  const explanation = isScrubbing ? undefined : explained?.explanation;
  const whyNone = (): string => {
    if (isScrubbing) return 'Only the present can be explained. Press Live.';
    if (!explained) return 'Waiting for the server…';
    return history?.isPresent ? 'Its rules have no such number.' : 'It is not in the world.';
  };
  return (
    <section class="panel explanation" aria-label="Explanation">
      <h2>
        {name}
        <button type="button" class="inline" onClick={() => store.toggleExplanation(name)}>
          Close
        </button>
      </h2>
      {explanation ? <Sum explanation={explanation} name={name} /> : <p>{whyNone()}</p>}
    </section>
  );
}

function Sum({ explanation, name }: { explanation: Explanation; name: string }): VNode {
  const { base, baseSource, parts, value } = explanation;
  const rate = name === 'health.rate' ? 'each second, on average' : 'each second';
  return (
    <ol>
      <li>
        <span>base{baseSource !== 'none' && <span class="detail"> {baseSource}</span>}</span> <b>{exactText(base)}</b>
      </li>
      {parts.map(({ source, add, multiply }, index) => (
        <li key={index}>
          <span>{source}</span> <b>{add === undefined ? `×${exactText(multiply)}` : signedText(add)}</b>
        </li>
      ))}
      <li class="total">
        <span>{name.endsWith('.rate') ? rate : 'now'}</span> <b>{exactText(value)}</b>
      </li>
    </ol>
  );
}
