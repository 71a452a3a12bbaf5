import type { VNode } from 'preact';
import { Icon } from './icons.js';
import type { Store } from './store.js';

export function JournalButton({ store, id }: { store: Store; id: string }): VNode {
  const download = async (): Promise<void> => {
    const { scenario } = await store.press({ type: 'journal' });
    if (!scenario) return;
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([`${JSON.stringify(scenario, null, 2)}\n`], { type: 'application/json' }));
    link.download = `${id.replace(/[^\w-]/g, '_').slice(0, 64)}.scenario.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <button
      type="button"
      title="Download what has happened to it since you selected it, as a scenario for `vitalchart run`"
      disabled={store.status !== 'live'}
      onClick={download}
    >
      <Icon name="download" /> Journal
    </button>
  );
}
