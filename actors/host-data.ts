import { quote, VitalchartError } from '../machines/engine/basics/error.js';
import { dataField, hostDataOf } from '../machines/systems/data/system.js';
import type { CharacterRuntime } from './character-runtime.js';

export function setData(runtime: CharacterRuntime, input: unknown): void {
  const { id, world } = runtime;
  const data = hostDataOf(input, 'invalidArgument');
  runtime.getReady('setData');
  if (world.members.get(id) !== runtime)
    throw new VitalchartError('misuse', `setData cannot be called on ${quote(id)}, who has left the world`);
  if (data?.text === dataField.of(runtime.state)?.text) return;
  runtime.notify({ type: 'dataSet', data });
  world.flush();
}
