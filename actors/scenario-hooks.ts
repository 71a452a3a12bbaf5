/** What a scenario may do to its own world and a game may not: play the parts of a journal that lie outside it. */

import type { Notice, StandIn, StepResult } from '../machines/engine/host.js';
import type { Save } from '../machines/engine/settings/save-format.js';
import { parseSave } from '../machines/machine/parse-save.js';
import type { Character } from './character.js';
import type { World } from './world.js';
import type { WorldRuntime } from './world-runtime.js';

export const worldRuntimes: WeakMap<World, WorldRuntime> = new WeakMap();

function runtimeOf(world: World): WorldRuntime {
  return worldRuntimes.get(world) as WorldRuntime;
}

/** As `spawn`, without what leaving the world does to a character. */
export function resumeCharacter(world: World, id: string, unchecked: Save): Character {
  const runtime = runtimeOf(world);
  const save = parseSave(unchecked);
  return runtime.spawn(id, save.profile, runtime.machines.machineFor(save.profile, 'invalidSave'), {
    save,
    resume: true,
    offset: runtime.offset,
  });
}

export function setStandIn(world: World, standIn: StandIn): void {
  runtimeOf(world).standIns.set(standIn.id, standIn);
}

/** Tells a character what someone outside the scenario has done. */
export function notifyCharacter(world: World, id: string, notice: Notice, isWithTick = false): void {
  const runtime = runtimeOf(world);
  if (isWithTick) runtime.withNextTick.push({ to: id, notice });
  else {
    runtime.members.get(id)?.notify(notice);
    runtime.flush();
  }
}

/** Hears the result of each of a character's steps, just before listeners hear its cues. */
export function watchSteps(world: World, id: string, hear: (result: StepResult) => void): void {
  const { members, outbox } = runtimeOf(world);
  members.get(id)?.watch({ after: (_, result) => outbox.post(() => hear(result)) });
}
