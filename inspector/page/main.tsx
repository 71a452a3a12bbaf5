import 'uplot/dist/uPlot.min.css';
import './styles/base.css';
import './styles/frame.css';
import './styles/roster.css';
import './styles/chart.css';
import './styles/panels.css';
import './styles/rules.css';
import './styles/narrow.css';
import { render } from 'preact';
import { App } from './app.js';
import { Store } from './state/store.js';

const root = document.getElementById('app') as HTMLElement;
let isDrawDue = false;

/** At most once a frame, and not at all in a hidden tab. */
function drawSoon(): void {
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    render(<App store={store} />, root);
  });
}

const store = new Store(drawSoon);
drawSoon();
