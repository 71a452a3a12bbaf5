import type { VNode } from 'preact';

const PATHS = {
  pause: 'M3 2h2.2v8H3zM6.8 2H9v8H6.8z',
  play: 'M3 1.5 10.5 6 3 10.5z',
  next: 'M2 2l6 4-6 4zM8.4 2H10v8H8.4z',
  previous: 'M10 2 4 6l6 4zM2 2h1.6v8H2z',
  theme: 'M6 .5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zm0 1.2v8.6a4.3 4.3 0 0 1 0-8.6z',
  download: 'M5.2 1h1.6v4H9L6 8.4 3 5h2.2zM1.5 9.5h9V11h-9z',
};

/** Drawn rather than typed, because many systems show these signs as emoji. */
export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 12 12" aria-hidden="true">
      <path d={PATHS[name]} fill-rule="evenodd" />
    </svg>
  );
}
