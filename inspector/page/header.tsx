import type { VNode } from 'preact';
import { Icon } from './common/icons.js';
import { clockText } from './common/words.js';
import logo from './icon.svg';
import type { Store } from './state/store.js';
import { toggleTheme } from './theme.js';

const SPEEDS = [0.25, 1, 4, 16];
const STATUS = {
  connecting: 'Connecting',
  live: 'Connected',
  silent: 'Not answering',
  lost: 'Disconnected',
  refused: 'Refused',
};

interface Props {
  store: Store;
  isTuning: boolean;
  onTune(): void;
}

export function Header({ store, isTuning, onTune }: Props): VNode {
  const { clock, status } = store;
  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" /> vitalchart <span>inspector</span>
      </h1>
      <span class={`status ${status}`} role="status">
        {STATUS[status]}
      </span>
      <span class="spacer" />
      {clock && !store.hasControl && <span class="note">Read-only: the host has not allowed control.</span>}
      {clock && store.hasControl && !clock.isRunning && (
        <span class="note">The host calls advance() itself, so pause and speed do not apply.</span>
      )}
      <span class="clock">
        <span>{clock?.isRunning && clock.timeScale === 0 ? 'World paused at' : 'World time'}</span>{' '}
        <b data-testid="world-time">{clock ? clockText(clock.now) : '–'}</b>
      </span>
      <TimeControls store={store} />
      {store.hasControl && (
        <button type="button" aria-pressed={isTuning} title="Edit the rules of the running world" onClick={onTune}>
          Rules
        </button>
      )}
      <button type="button" aria-label="Switch between light and dark" title="Light or dark" onClick={toggleTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}

function TimeControls({ store }: { store: Store }): VNode {
  const { timeScale = 1, isRunning = false } = store.clock ?? {};
  const mayScale = store.mayControl && isRunning;
  const isPaused = isRunning && timeScale === 0;
  const scale = (to: number): void => void store.press({ type: 'speed', timeScale: to });
  // The host may have set a speed of its own.
  const speeds = [...new Set([...SPEEDS, timeScale || 1])].sort((a, b) => a - b);
  return (
    <>
      <button type="button" class="pause" disabled={!mayScale} onClick={() => scale(isPaused ? store.lastSpeed : 0)}>
        <Icon name={isPaused ? 'play' : 'pause'} /> {isPaused ? 'Resume' : 'Pause'}
      </button>
      <button
        type="button"
        title="Pause, and run one tick"
        disabled={!store.mayControl}
        onClick={() => store.press({ type: 'step' })}
      >
        <Icon name="next" /> Step
      </button>
      <fieldset class="segments" aria-label="Speed" disabled={!mayScale}>
        {speeds.map((speed) => (
          <button
            type="button"
            key={speed}
            aria-pressed={isRunning && speed === timeScale}
            onClick={() => scale(speed)}
          >
            {speed}×
          </button>
        ))}
      </fieldset>
    </>
  );
}
