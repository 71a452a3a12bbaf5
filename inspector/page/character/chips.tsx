import type { ComponentChildren, VNode } from 'preact';
import type { View } from '../../../machines/types/view.js';
import type { ActiveModifier } from '../../protocol.js';
import { exactText, numberText, spanText } from '../common/words.js';
import type { Store } from '../state/store.js';
import { Explainable } from './explanation.js';
import { CharacterLink } from './log-text.js';

interface Props {
  store: Store;
  view: View;
  modifiers: ActiveModifier[];
  /** Of each of the view's effects. */
  casters: (string | null)[];
}

/** Whatever holds the character back comes first. */
export function Chips({ store, view, modifiers, casters }: Props): VNode {
  const other = (word: string, id: string): VNode => (
    <>
      {word} <CharacterLink id={id} />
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
        <Chip key={`${activity} ${by}`} kind="target of" name={activity} detail={other('by', by)} isNotable />
      ))}
      {Object.entries(view.timers).map(([name, leftMs]) => (
        <Chip key={name} kind="timer" name={name} detail={spanText(leftMs)} isNotable />
      ))}
      {view.effects.map(({ effect, source, strength, stacks, remaining }, index) => {
        const caster = casters[index] ?? null;
        const detail = (
          <>
            strength {exactText(strength)}
            {source !== caster && `, from ${source}`}
            {caster !== null && other(', by', caster)}, {remaining === null ? 'no end' : spanText(remaining)}
          </>
        );
        return (
          <Chip
            key={index}
            kind="effect"
            name={stacks > 1 ? `${effect} ×${stacks}` : effect}
            detail={detail}
            isNotable
          />
        );
      })}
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
          speed <b>{exactText(view.speed.now)}</b>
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
