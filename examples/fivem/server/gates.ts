/** Other resources' gates. Their functions are lost when this resource restarts, so it remembers which there were. */
import type { CommandType, Gate, World } from 'vitalchart';

const KEY = 'gates';

interface Added {
  resource: string;
  type: CommandType;
  /** It stands in for a gate that was lost, and refuses everything. */
  isLost: boolean;
  remove(): void;
}

/** Gives the function that adds a resource's gate. */
export function createGates(world: World): (resource: string, type: CommandType, gate: Gate) => void {
  let gates: Added[] = [];

  function add(resource: string, type: CommandType, gate: Gate, isLost = false): void {
    gates.push({ resource, type, isLost, remove: world.use({ name: resource, gates: { [type]: gate } }) });
  }

  function removeAndRemember(isOver: (gate: Added) => boolean): void {
    for (const { remove } of gates.filter(isOver)) remove();
    gates = gates.filter((gate) => !isOver(gate));
    const text = JSON.stringify(gates.map(({ resource, type }) => [resource, type]));
    // No flush: after a crash every resource starts afresh.
    if (text !== (GetResourceKvpString(KEY) ?? '[]')) SetResourceKvpNoSync(KEY, text);
  }

  for (const [resource, type] of JSON.parse(GetResourceKvpString(KEY) ?? '[]') as [string, CommandType][]) {
    if (GetResourceState(resource) !== 'started') continue;
    add(resource, type, () => 'gateLost', true);
    console.error(`${type} is refused until ${resource} adds its gate again, or is restarted.`);
  }
  removeAndRemember(() => false);

  // The functions of a stopped resource fail, which would refuse their commands for ever.
  on('onResourceStop', (name: string) => removeAndRemember(({ resource }) => resource === name));

  return (resource, type, gate) => {
    add(resource, type, gate);
    removeAndRemember((it) => it.isLost && it.resource === resource && it.type === type);
  };
}
