import { DEAD } from '../engine/basics/tags.js';
import type { CompiledRules } from '../engine/compiled-rules.js';
import type { Reaction } from '../engine/formulas/reaction.js';
import { freshLine } from '../engine/gauges.js';
import { isReadForDose } from '../engine/scope.js';
import type { KnownNames } from '../engine/settings/checks.js';
import { Situations } from '../engine/situation.js';
import type { GaugeDefinition, GaugeSpec, RegionSpec, Settings, StateSpec } from '../engine/specs.js';
import { OWN_REGION } from '../engine/specs.js';
import type { State } from '../engine/state.js';
import type { Hooks, RegionDefinition, System } from '../engine/system.js';
import type { SitesToCompile } from '../schema/sites.js';
import { BUILT_IN_REGIONS, FIELDS, regionsOn, SETTLE_ORDER, SYSTEMS, systemsOn } from '../systems/list.js';
import type { CommandType } from '../types/commands.js';
import { BUILT_IN_FLAGS } from '../types/names.js';
import { compileFormulas, formulaCompiler } from './compile-formulas.js';
import { compileReaction, type FormulaCompiler } from './compile-reactions.js';
import { watchersOf } from './watchers.js';

/** Throws a VitalchartError if a formula or a reaction's command is wrong. All else must have been checked. */
export function compile(
  settings: Settings,
  sites: SitesToCompile,
  known: KnownNames,
  commands: CompiledRules['commands'],
): CompiledRules {
  const systems = systemsOn(settings);
  const gauges = systems
    .flatMap((system) => system.gauges?.(settings) ?? [])
    .map((gauge, index) => gaugeSpec(gauge, index, settings));
  const gaugeNamed = new Map(gauges.map((gauge) => [gauge.name, gauge]));
  const regionDefinitions = regionsOn(settings);
  const regions = regionDefinitions.map((region, index) => regionSpec(region, index, settings, gaugeNamed));
  const regionNamed = new Map(regions.map((region) => [region.name, region]));
  const conditions = new Set(sites.condition.flatMap(({ value }) => (typeof value === 'string' ? value : [])));
  const switches = [
    ...Object.entries(settings.modifiers).map(([modifier, { when }]) => ({ when, modifier })),
    ...[...conditions].map((when) => ({ when, modifier: undefined })),
  ];
  const targetOf = Object.fromEntries(Object.entries(settings.activities).map(([name, { target }]) => [name, target]));
  const traits = { effect: settings.effects, modifier: settings.modifiers, targetOf };
  const specs = { settings, gauges, regions, regionNamed, switches, traits };
  const compileAt = formulaCompiler(specs, known);
  const gaugesInFormulas = new Set<GaugeSpec>();
  const formulaAt: FormulaCompiler = (...given) => {
    const formula = compileAt(...given);
    for (const read of formula.reads)
      if (read.startsWith('gauge:')) gaugesInFormulas.add(gaugeNamed.get(read.slice('gauge:'.length)) as GaugeSpec);
    return formula;
  };
  const formulas = compileFormulas(settings, sites, formulaAt);
  const reactions = new Map<object, readonly Reaction<State>[]>();

  const rules: CompiledRules = {
    ...specs,
    ...formulas,
    watchers: watchersOf(specs, formulas, compileAt),
    systems: SYSTEMS,
    fields: FIELDS,
    commands,
    hooks: hooksOf(systems),
    regionDefinitions,
    settleOrder: regions.toSorted((a, b) => rankOf(a) - rankOf(b)),
    reactions,
    gaugesInFormulas,
    stretchedGauges: gauges.filter(
      ({ name, maxFormula }) => maxFormula || sites.traits.some(({ value }) => Object.hasOwn(value.addMax ?? {}, name)),
    ),
    agingEffects: new Set(
      [...sites.amount, ...sites.conditionOnDemand].flatMap(({ path, value }) =>
        isReadForDose(path) && typeof value === 'string' && /\belapsed\b/.test(value) ? String(path[1]) : [],
      ),
    ),
    shields: new Set(
      Object.values(settings.damage.stages ?? {}).flatMap(({ absorb = '' }) => (gaugeNamed.has(absorb) ? [] : absorb)),
    ),
    hasNarrowBlocks: sites.traits.some(({ value }) => value.blocks?.some((it) => it.includes('.'))),
    tick: settings.tick,
    gaugeNamed,
    regionSavedAs: new Map(regions.map((region) => [region.savedAs, region])),
    plainGauges: gauges.filter(({ isPlain }) => isPlain),
    initialLines: gauges.map((gauge) => freshLine(gauge, 0)),
    knownGauges: known.gauge,
    flags: new Set([...BUILT_IN_FLAGS, ...settings.flags]),
    timers: new Map(
      SYSTEMS.flatMap((system) =>
        Object.entries(system.timers ?? {}).map(([name, timer]) => [
          name,
          { ...timer, isOn: systems.includes(system) },
        ]),
      ),
    ),
    refusedWhile: refusedWhile(systems, settings),
    initialFields: initialFields(settings),
    lastingRegions: new Set(BUILT_IN_REGIONS.filter((region) => region.outlastsRespawn).map(({ name }) => name)),
    situations: new Situations(specs),
    toJSON: () => undefined,
  };
  for (const site of sites.reaction) reactions.set(site.value, compileReaction(rules, formulaAt, site));
  return rules;
}

/** Each hook that any system has, with the handlers of the systems that are on. */
function hooksOf(on: readonly System[]): CompiledRules['hooks'] {
  const names = SYSTEMS.flatMap(Object.entries).flatMap(([name, it]) => (typeof it === 'function' ? name : []));
  const lists = names.map((name) => [name, on.flatMap((system) => system[name as keyof Hooks] ?? [])]);
  return Object.fromEntries(lists);
}

function rankOf({ kind, name }: RegionSpec): number {
  const rank = SETTLE_ORDER.indexOf(kind === 'builtIn' ? name : kind);
  return rank < 0 ? SETTLE_ORDER.length : rank;
}

function initialFields(settings: Settings): unknown[] {
  return FIELDS.toSorted((a, b) => a.index - b.index).map(({ definition: { initial } }) =>
    typeof initial === 'function' ? initial(settings) : initial,
  );
}

function gaugeSpec(gauge: GaugeDefinition, index: number, { tick }: Settings): GaugeSpec {
  return {
    name: gauge.name,
    index,
    isPlain: gauge.isPlain ?? false,
    inPercent: gauge.inPercent ?? false,
    min: gauge.min ?? 0,
    max: gauge.max ?? 100,
    maxFormula: gauge.maxFormula,
    start: gauge.start,
    every: gauge.every ?? tick,
    rates: gauge.rates ?? [],
    pausedWhen: [DEAD, ...(gauge.pausedWhen ?? [])],
    bands: gauge.bands ?? [],
    saved: gauge.saved,
    hud: gauge.hud,
    need: gauge.need,
  };
}

function regionSpec(
  { name, kind = 'builtIn', states, initial = Object.keys(states)[0] as string, isPublic = false }: RegionDefinition,
  index: number,
  settings: Settings,
  gauges: ReadonlyMap<string, GaugeSpec>,
): RegionSpec {
  const specs = new Map<string, StateSpec>();
  for (const [state, { tags = [], reason = state, isOn, traits: traitsOf, timer, whileAway }] of Object.entries(
    states,
  )) {
    if (isOn?.(settings) === false) continue;
    const traits = traitsOf?.(settings);
    const veto = Object.freeze({ source: name, reason });
    specs.set(state, { tags: [`${name}.${state}`, ...tags, ...(traits?.tags ?? [])], veto, traits, timer, whileAway });
  }
  return {
    name,
    index,
    kind,
    savedAs: kind === 'need' || kind === 'custom' ? OWN_REGION + name : name,
    initial,
    states: specs,
    isPublic,
    gauge: kind === 'builtIn' || kind === 'need' ? gauges.get(name) : undefined,
  };
}

function refusedWhile(systems: readonly System[], settings: Settings): CompiledRules['refusedWhile'] {
  const commands = systems.flatMap((system) => Object.entries(system.commands ?? {}));
  return new Map(
    commands
      .filter(([, { isOn }]) => isOn?.(settings) !== false)
      .map(([type, { refusedWhile: tags = [] }]) => [
        type as CommandType,
        typeof tags === 'function' ? tags(settings) : tags,
      ]),
  );
}
