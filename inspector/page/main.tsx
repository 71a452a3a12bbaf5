import { render } from 'preact';
import { Link } from './link.js';

const root = document.getElementById('app') as HTMLElement;

new Link({
  onStatus: (status) => render(<p>{status}</p>, root),
  onMessage(message) {
    if (message.type !== 'update' || !message.roster) return;
    const rows = message.roster.rows.map(({ id, states }) => <li key={id}>{`${id}: ${states.join(', ')}`}</li>);
    render(<ul>{rows}</ul>, root);
  },
});
