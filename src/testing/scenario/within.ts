import { invalid, type Path, VitalchartError } from '../../../machines/engine/basics/error.js';
import { FileError } from '../../files/file-error.js';

/** Gives an error from `check`, which saw only one part, its path in the whole. `reroot` adjusts that part's path. */
export function within<T>(at: Path, check: () => T, reroot = ({ path }: VitalchartError): Path => path): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof VitalchartError) || error instanceof FileError) throw error;
    const lead = invalid(error.code, error.path, '').message;
    const problem = error.message.startsWith(lead) ? error.message.slice(lead.length) : error.message;
    throw invalid('invalidScenario', [...at, ...reroot(error)], problem);
  }
}

/** Refuses the scenario unless something holds. */
export function demand(holds: boolean, path: Path, problem: string): void {
  if (!holds) throw invalid('invalidScenario', path, problem);
}
