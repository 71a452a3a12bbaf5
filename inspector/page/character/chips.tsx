import type { ComponentChildren, VNode } from 'preact';
import type { View } from '../../../machines/types/view.js';
import type { ActiveModifier } from '../../protocol.js';
import { exactText, numberText, spanText } from '../common/words.js';
import type { Store } from '../state/store.js';
import { Explainable } from './explanation.js';

interface Props {
  store: Store;
  view: View;
  modifiers: ActiveModifier[];
}

/** Whatever holds the character back comes first. */
export function Chips({ store, view, modifiers }: Props): VNode {
  const other = (word: string, id: string): VNode => (
    <>
      {word} <a href={`#${new URLSearchParams({ id })}`}>{id}</a>
    </>
  );
  return (
    <>
      {view.causeOfDeath !== null && <Chip kind="cause of death" name={view.causeOfDeath} isNotable />}
      {view.holds.map((source) => (
        <Chip key={source} kind="held by" name={source} isNotable />
      ))}
      {view.activity && (
        <Chip
          kind="activity"
          name={view.activity.name}
          detail={view.activity.target !== null && other('on', view.activity.target)}
          isNotable
        />
      )}
      {view.targetOf.map(({ activity, by }) => (
        <Chip key={activity} kind="target of" name={activity} detail={other('by', by)} isNotable />
      ))}
      {Object.entries(view.timers).map(([name, leftMs]) => (
        <Chip key={name} kind="timer" name={name} detail={spanText(leftMs)} isNotable />
      ))}
      {view.effects.map(({ effect, source, stacks, remaining }) => (
        <Chip
          key={`${effect} ${source}`}
          kind="effect"
          name={stacks > 1 ? `${effect} ×${stacks}` : effect}
          detail={`from ${source}${remaining === null ? '' : `, ${spanText(remaining)}`}`}
          isNotable
        />
      ))}
      {modifiers.map(({ name, when }) => (
        <Chip
          key={name}
          kind="modifier"
          name={name}
          title={when === null ? 'Always' : `When ${when}`}
          isNotable={when !== null}
        />
      ))}
      {view.flags.map((flag) => (
        <Chip key={flag} kind="flag" name={flag} isNotable />
      ))}
      {view.stressors.map(({ source, perSecond }) => (
        <Chip key={source} kind="stressor" name={source} detail={`+${numberText(perSecond)}/s`} isNotable />
      ))}
      {view.spot !== null && <Chip kind="spot" name={view.spot} isNotable />}
      {view.captor !== null && <Chip kind="captor" name={view.captor} isNotable />}
      <li>
        <Explainable store={store} name="speed.now">
          speed <b>{view.speed.now.toFixed(0)}</b>
        </Explainable>
      </li>
      {Object.entries(view.stats).map(([name, value]) => (
        <li key={name}>
          <Explainable store={store} name={name}>
            {name} <b>{exactText(value)}</b>
          </Explainable>
        </li>
      ))}
      <Chip kind="weapons" name={view.weapons} />
      {Object.entries(view.cooldowns).map(
        ([name, leftMs]) => leftMs > 0 && <Chip key={name} kind="cooldown" name={name} detail={spanText(leftMs)} />,
      )}
    </>
  );
}

export function Chip(props: {
  kind: string;
  name: string;
  detail?: ComponentChildren;
  title?: string;
  isNotable?: boolean;
}): VNode {
  return (
    <li class={props.isNotable ? 'notable' : undefined} title={props.title}>
      {props.kind} <b>{props.name}</b> {props.detail}
    </li>
  );
}
