import { and, assign } from 'xstate';
import { perObject } from '../basics/per-object.js';
import type { CompiledRules } from '../compiled-rules.js';
import type { RegionSpec } from '../specs.js';
import { draftAt, type State } from '../state.js';
import { NO_STEP, newStep } from '../step.js';
import { ARRIVE, type Arrival, arrive, chartOf } from './chart.js';

export type Implementations = Readonly<Record<'guards' | 'actions', Record<string, object>>>;

/** The chart's guards and actions, as XState takes them. */
export const implementationsOf = perObject((rules: CompiledRules): Implementations => {
  const { guards, guardParts, actions } = chartOf(rules);
  const implementations: Implementations = { guards: {}, actions: {} };
  for (const [name, guard] of guards)
    implementations.guards[name] = ({ context, event }: { context: State; event: never }) => guard(context, event);
  for (const [name, parts] of guardParts) implementations.guards[name] = and(parts as string[]);
  for (const [name, action] of actions) implementations.actions[name] = onDraft(action);
  implementations.actions[ARRIVE] = onDraft((state, _, { region, to }) =>
    arrive(state, rules.regionNamed.get(region) as RegionSpec, to),
  );
  return implementations;
});

function onDraft(action: (state: State, event: never, params: Arrival) => void): object {
  return assign(({ context, event }, params) => {
    const state = context as State;
    const draft = draftAt(state, state.age, state.offset, state.step === NO_STEP ? newStep() : state.step);
    action(draft, event as never, params as Arrival);
    return draft;
  });
}
