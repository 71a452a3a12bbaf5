/** Connects as the page's address says: `?name=Ada&lag=200&predict=off`. The form only changes that. */
import { type Connection, connect } from 'vitalchart/client';
import { NAME } from '../shared/messages.js';

const NAMES = ['Fox', 'Wren', 'Moth', 'Hare', 'Newt', 'Lynx'];

/** A socket that takes `ms` longer each way. */
function slowSocket(ms: number): typeof WebSocket {
  const held = new WeakSet<Event>();
  return class extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener('message', (event) => {
        if (held.has(event)) return;
        event.stopImmediatePropagation();
        const late = new MessageEvent('message', { data: event.data });
        held.add(late);
        setTimeout(() => this.dispatchEvent(late), ms);
      });
    }

    override send(data: string): void {
      setTimeout(() => this.readyState === this.OPEN && super.send(data), ms);
    }
  };
}

/** What the address asks for, with a default for whatever is bad. With no name it is `lastName`; an empty one is new. */
export function settingsOf(search: string, lastName: string | null): { name: string; lag: string; predict: string } {
  const { name = lastName ?? '', lag = '', predict } = Object.fromEntries(new URLSearchParams(search));
  const newName = `${NAMES[Math.floor(Math.random() * NAMES.length)]}${Math.floor(Math.random() * 100)}`;
  return {
    name: NAME.test(name) ? name : newName,
    lag: /^[1-9]\d{0,3}$/.test(lag) ? lag : '0',
    predict: predict === 'off' ? 'off' : 'on',
  };
}

export async function connectAsAsked(): Promise<Connection> {
  const settings = settingsOf(location.search, localStorage.getItem('name'));
  history.replaceState(null, '', `?${new URLSearchParams(settings)}`);
  addEventListener('keydown', () => localStorage.setItem('name', settings.name));

  const form = document.getElementById('link') as HTMLFormElement;
  const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  field('name').pattern = NAME.source;
  for (const ms of new Set(['0', '100', '200', '400', settings.lag])) field('lag').append(new Option(`${ms} ms`, ms));
  field('predict').append(new Option('on'), new Option('off'));
  for (const [name, value] of Object.entries(settings)) field(name).value = value;
  form.addEventListener('change', () => form.requestSubmit());

  const { predictor } = settings.predict === 'off' ? {} : await import('vitalchart/predict');
  const lagMs = Number(settings.lag);
  return connect(`ws://${location.host}/vitalchart`, {
    token: settings.name,
    predictor,
    WebSocket: lagMs > 0 ? slowSocket(lagMs / 2) : WebSocket,
  });
}
