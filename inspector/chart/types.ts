/** A statechart as plain JSON. This is also what `vitalchart chart --format json` prints. */
export interface Chart {
  regions: ChartRegion[];
}

/** One of the parallel regions. */
export interface ChartRegion {
  name: string;
  initial: string;
  states: { name: string; tags: string[] }[];
  /** For one state and event, in the order in which they are tried. */
  transitions: ChartTransition[];
}

/** A transition inside a region. */
export interface ChartTransition {
  /** Null for one that applies in any state of the region. */
  from: string | null;
  /** Null for one that runs actions and stays where it is. */
  to: string | null;
  /** A command's type, `tick`, `respawned.<region>`, or `settle.<region>`, which is tried after every change. */
  event: string;
  guard: string | null;
}
