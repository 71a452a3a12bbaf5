/** The links that the rules' conditions, traits, actions and activities make. */

import type { CompiledRules } from '../../../../machines/engine/compiled-rules.js';
import type { Condition } from '../../../../machines/engine/formulas/term.js';
import type { Traits } from '../../../../machines/engine/settings/traits.js';
import { type Site, sitesOf } from '../../../../machines/schema/sites.js';
import type { CommandType } from '../../../../machines/types/commands.js';
import { mayLetGo } from './activities.js';
import { strictCostsOf } from './authored-parts.js';
import { isBlockedBy, linkScript, partsMovedBy } from './link-script.js';
import type { Links } from './links.js';
import type { Part } from './parts.js';
import { holderOf } from './script.js';

export function linkRules(links: Links, rules: CompiledRules): void {
  readConditions(links, rules);
  for (const site of sitesOf(rules.settings).traits) readTraits(links, rules, site);
  readActions(links, rules);
  readActivities(links, rules);
  linkScript(links, rules);
}

function readConditions(links: Links, { settings, gauges, formulas }: CompiledRules): void {
  const { effects, regions } = settings;
  const deciding = (...conditions: (Condition | undefined)[]): Part[] =>
    conditions.flatMap((it) =>
      typeof it === 'string' ? links.behind(...(formulas.get(it)?.reads ?? [])) : links.granting(it),
    );
  for (const { name, rates, pausedWhen, need } of gauges) {
    const weather = need?.drift?.perAmbient ? links.builtIn('ambient temperature') : [];
    const stretchers = links.behind(`max:${name}`);
    const conditions = [...rates.map(({ when }) => when), ...pausedWhen];
    links.add([...deciding(...conditions), ...weather, ...stretchers], links.ofGauges(name));
  }
  for (const part of links.parts) {
    links.add([...deciding(...(part.reads ?? [])), ...links.builtIn(...(part.follows ?? []))], [part]);
    links.add([part], links.ofGauges(...(part.moves ?? [])));
  }
  for (const [name, { until }] of Object.entries(effects))
    links.add([...deciding(until?.when), ...links.ofGauges(until?.gauge ?? '')], links.named(`effect ${name}`));
  for (const [name, { states }] of Object.entries(regions)) {
    const conditions = Object.values(states).flatMap(({ transitions = [] }) => transitions.map(({ when }) => when));
    links.addScripted(deciding(...conditions), links.behind(`region:${name}`));
  }
}

function readTraits(links: Links, rules: CompiledRules, { path, value: traits }: Site<Traits>): void {
  const owner = links.behind(holderOf(path));
  const { speed = 1, fastest, blocks = [], damage, heal, healScale, resistances } = traits;
  const { perSecond, gainScale, drainScale, costScale = {} } = traits;
  links.add(owner, links.ofGauges(...Object.keys({ ...perSecond, ...gainScale, ...drainScale })));
  for (const block of blocks) {
    const gated = links.gatedBy(block.split('.')[0] as CommandType);
    links.add(
      owner,
      gated.filter(({ intents }) => !block.includes('.') || intents?.some((it) => isBlockedBy(rules, it, block))),
    );
    for (const { command } of links.script.sent)
      if (isBlockedBy(rules, command, block)) links.addScripted(owner, partsMovedBy(links, command));
    if (block.startsWith('begin.')) links.add(owner, links.named(block.replace('begin.', 'activity ')));
  }
  for (const [name, { cost, costs }] of Object.entries(rules.settings.actions)) {
    const isScaled = [...Object.keys(costs), cost !== 0 ? 'stamina' : ''].some((it) => Object.hasOwn(costScale, it));
    if (isScaled) links.add(owner, links.named(`action ${name}`));
  }
  if (fastest) links.add(owner, links.builtIn('gait'));
  const multipliers = links.granting(
    damage?.multipliers?.flatMap(({ when }) => (typeof when === 'string' ? [] : when)),
  );
  if (damage || heal || resistances || healScale !== undefined)
    links.add([...owner, ...multipliers], links.builtIn('health'));
  const stacks = path[0] === 'effects' && rules.settings.effects[path[1] as string]?.reapply === 'stack';
  const mayStand = typeof speed === 'string' || speed === 0 || (stacks && speed < 1) || fastest === 'idle';
  if (mayStand || blocks.includes('move') || blocks.includes('step'))
    for (const part of owner) links.hinderers.add(part);
}

function readActions(links: Links, rules: CompiledRules): void {
  const { settings } = rules;
  const refusers = [...links.builtIn('stamina'), ...links.granting(rules.refusedWhile.get('act'))];
  for (const [name, { cost, costs, effect, refusedWhen, requires }] of Object.entries(settings.actions)) {
    const [action] = links.named(`action ${name}`) as [Part];
    links.addBuiltIn(refusers, action);
    const paidFrom = links.ofGauges(...strictCostsOf(rules, name));
    const required = links.behind(...links.script.readBy(requires, ['actions', name, 'requires']));
    links.add([...links.granting(refusedWhen), ...required, ...paidFrom], [action]);
    const gauges = links.ofGauges(...Object.keys(costs), cost !== 0 ? 'stamina' : '');
    links.add([action], [...gauges, ...links.named(`effect ${effect}`)]);
  }
}

function readActivities(links: Links, { settings }: CompiledRules): void {
  const all = Object.entries(settings.activities);
  const binding = all.flatMap(([name, { mayCancel }]) => (mayCancel ? [] : links.named(`activity ${name}`)));
  // The search never gives `begin` a duration, so an endless activity comes from the rules and not from the host.
  links.endlessTimers.add('activity');
  for (const [name, activity] of all) {
    links.add([...binding, ...links.granting(activity.refusedWhen)], links.named(`activity ${name}`));
    if (!mayLetGo(activity) && !activity.needsHelp) links.endlessTimers.add(`target.${name}`);
    for (const [path, side] of [
      [['activities', name], activity],
      [['activities', name, 'target'], activity.target],
    ] as const) {
      if (!side) continue;
      const part = links.behind(holderOf(path));
      const required = links.behind(...links.script.readBy(side.requires, [...path, 'requires']));
      links.add([...required, ...links.granting(side.interruptedBy)], part);
      if (typeof side.requires === 'string') links.watched.set(holderOf(path), new Set([...required, ...part]));
    }
  }
}
