import { Fragment, type VNode } from 'preact';
import type { Hit } from '../../protocol.js';
import type { Store } from '../state/store.js';
import { dealtText, rowsOf } from './hit-rows.js';
import { CharacterLink, CueText, Reaction } from './log-text.js';

/** The path of the hit that was opened in the log. It stays when the user follows a link to the other character. */
export function HitCard({ store, hit }: { store: Store; hit: Hit }): VNode {
  const { victim, by, kind, setOff, isOneOfSeveral } = hit;
  const ids = [...new Set([victim, ...setOff.map(({ id }) => id)])].filter((id) => setOff.some((it) => it.id === id));
  return (
    <section class="panel explanation hit" aria-label="Hit">
      <h2>
        <span>
          {dealtText(hit)} {kind} on <CharacterLink id={victim} />
          {by !== null && (
            <>
              {' '}
              by <CharacterLink id={by} />
            </>
          )}
        </span>
        <button type="button" class="inline" onClick={() => store.openHit(undefined)}>
          Close
        </button>
      </h2>
      <div>
        <ol>
          {rowsOf(hit).map(({ name, detail, change, left }, index) => (
            <li key={index}>
              <span>
                {name} <span class="detail">{detail}</span>
              </span>{' '}
              <span class="change">{change}</span> <b>{left}</b>
            </li>
          ))}
          <li class="total">
            <span>dealt</span> <b>{dealtText(hit)}</b>
          </li>
        </ol>
        {ids.map((id) => (
          <Fragment key={id}>
            <h3>
              Set off on <CharacterLink id={id} />
            </h3>
            {setOff.map(
              (it, index) =>
                it.id === id && <p key={index}>{'cue' in it ? <CueText cue={it.cue} /> : <Reaction {...it} />}</p>,
            )}
          </Fragment>
        ))}
        {isOneOfSeveral && <p class="detail">Other hits landed at the same time, and may share these reactions.</p>}
      </div>
    </section>
  );
}
