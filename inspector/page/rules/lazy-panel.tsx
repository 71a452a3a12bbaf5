import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Store } from '../state/store.js';

/** Loads the editor when it is first opened. Closing only hides it, so that a draft is kept. */
export function LazyRulesPanel({ store, isOpen }: { store: Store; isOpen: boolean }): VNode {
  const [loaded, setLoaded] = useState<typeof import('./panel.js') | 'failed' | undefined>(undefined);
  useEffect(() => {
    if (isOpen) import('./panel.js').then(setLoaded, () => setLoaded('failed'));
  }, [isOpen]);
  return (
    <section class="rules" aria-label="Rules" hidden={!isOpen}>
      {loaded === undefined && <p>Loading the editor…</p>}
      {loaded === 'failed' && <p class="error">The editor could not be loaded. Reload the page.</p>}
      {typeof loaded === 'object' && <loaded.RulesPanel store={store} />}
    </section>
  );
}
