import type { VNode } from 'preact';
import type { GaugeView, View } from '../../../machines/types/view.js';
import { numberText, shortText } from '../common/words.js';
import type { History } from '../state/history.js';
import type { Store } from '../state/store.js';
import { Explainable } from './explanation.js';
import { Plot } from './plot.js';

const WINDOW_MS = 90_000;

interface Props {
  store: Store;
  history: History;
  view: View;
  age: number;
  chosen: string;
  onChoose(gauge: string): void;
}

/** A small plot of every gauge, and a large one, with thresholds, of the chosen one. */
export function Gauges({ store, history, view, age, chosen, onChoose }: Props): VNode {
  const specs = (history.setupAt(store.shownMoment)?.gauges ?? []).filter(({ name }) =>
    Object.hasOwn(view.gauges, name),
  );
  const spec = specs.find(({ name }) => name === chosen) ?? specs[0];
  const from = Math.max(history.start, Math.min(history.age, age + WINDOW_MS / 2) - WINDOW_MS);
  const to = Math.max(from + WINDOW_MS / 3, Math.min(history.age, from + WINDOW_MS));
  const sparkline = (name: string): string => {
    const [ages, values] = history.series(name, from, to, 3000);
    const [min, max] = history.bounds(name, from, to);
    const span = (ages.at(-1) as number) - from;
    const yOf = (value: number | null): string => (((max - (value ?? min)) / (max - min)) * 100).toFixed(1);
    if (!span) return `M0 100V${yOf(values.at(-1) ?? null)}H100V100Z`;
    const points = ages.map((at, index) => `${(((at - from) / span) * 100).toFixed(1)} ${yOf(values[index] ?? null)}`);
    return `M${['0 100', ...points].join('L')}V100Z`;
  };
  const gauge = spec && view.gauges[spec.name];
  return (
    <section class="panel gauges" aria-label="Gauges">
      <h2>
        Gauges
        {gauge && (
          <small>
            {spec.name} <b>{numberText(gauge.value)}</b> of{' '}
            <Explainable store={store} name={`${spec.name}.max`}>
              {numberText(gauge.max)}
            </Explainable>
            ,{' '}
            <Explainable store={store} name={`${spec.name}.rate`}>
              {gauge.perSecond === 0
                ? 'steady'
                : `${gauge.perSecond > 0 ? '+' : '−'}${Number(Math.abs(gauge.perSecond).toPrecision(3))}/s`}
            </Explainable>
          </small>
        )}
      </h2>
      <div class="dials">
        {specs.map(({ name }) => (
          <label key={name} title={name}>
            <input type="radio" name="gauge" checked={name === spec?.name} onChange={() => onChoose(name)} />
            <span>{name}</span>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
              <path d={sparkline(name)} />
            </svg>
            <b>{shortText((view.gauges[name] as GaugeView).value)}</b>
          </label>
        ))}
      </div>
      {gauge && (
        <Plot
          data={history.series(spec.name, from, to, 200)}
          bounds={history.bounds(spec.name, from, to)}
          {...{ from, to, age, gauge, spec }}
        />
      )}
    </section>
  );
}
