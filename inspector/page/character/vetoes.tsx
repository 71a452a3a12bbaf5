import type { VNode } from 'preact';
import type { Veto } from '../../../machines/types/commands.js';

/** Who objects, and why. */
export function Vetoes({ vetoes }: { vetoes: readonly Veto[] }): VNode {
  return (
    <>
      {vetoes.map(({ source, reason, requires }, index) => (
        <>
          {' '}
          <span key={index} class="veto" title={`Vetoed by ${source}`}>
            {source}: <b>{reason}</b>
            {requires !== undefined && `, needs ${requires}`}
          </span>
        </>
      ))}
    </>
  );
}
