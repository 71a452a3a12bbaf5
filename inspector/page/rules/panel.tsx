import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_RULES_LENGTH, type Order, type Problem, type Reply, type Tuning } from '../../protocol.js';
import { download } from '../common/download.js';
import { Icon } from '../common/icons.js';
import { countText } from '../common/words.js';
import type { Store } from '../state/store.js';
import { keepDraft, keptDraft } from './draft.js';
import { Editor } from './editor.js';

const CHECK_AFTER_MS = 400;
const TOO_LONG: Problem = {
  from: 0,
  to: 0,
  message: `The text is longer than the limit of ${countText(MAX_RULES_LENGTH)} characters`,
};
const RUNNING = 'These rules are running. Ctrl+Space lists the settings.';
const EDITED = 'Edited, and not applied yet.';

/** Why a text is not running. It is shown only while the editor has that text. */
interface Fault {
  text: string;
  message: string;
}

export function RulesPanel({ store }: { store: Store }): VNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  const [draft, setDraft] = useState('');
  const [running, setRunning] = useState<Tuning | undefined>(undefined);
  /** The running text that the draft was made from. */
  const base = useRef('');
  const [fault, setFault] = useState<Fault | undefined>(undefined);
  const [warned, setWarned] = useState({ text: '', lines: [] as string[] });
  /** The text that Download last refused. A second press saves it as it is. */
  const [unsaved, setUnsaved] = useState<string | undefined>(undefined);
  const [isBusy, setBusy] = useState(false);
  const { mayControl } = store;
  const isEdited = running !== undefined && draft !== running.text;

  /** The editor follows the running rules, unless that would lose a draft. */
  const follow = (tuning: Tuning): void => {
    const { text } = editor.current as Editor;
    if (text === base.current || text === tuning.text) show(tuning);
    setRunning(tuning);
  };
  const show = ({ text }: Tuning): void => {
    base.current = text;
    editor.current?.setText(text);
  };
  const report = (text: string, { problem, error, warnings = [] }: Partial<Reply>, prefix = ''): void => {
    if (editor.current?.text !== text) return;
    const placed = ({ from, message }: Problem): string => `Line ${editor.current?.lineAt(from)}: ${message}`;
    editor.current.mark(problem, warnings);
    setWarned({ text, lines: warnings.map(placed) });
    const message = problem ? placed(problem) : error;
    setFault(message === undefined ? undefined : { text, message: `${problem ? prefix : ''}${message}` });
  };
  const ask = async (order: Order): Promise<Partial<Reply>> =>
    'text' in order && order.text.length > MAX_RULES_LENGTH ? { problem: TOO_LONG } : store.ask(order);
  const change = async (order: Order): Promise<void> => {
    const { text } = editor.current as Editor;
    setBusy(true);
    const reply = await ask(order);
    setBusy(false);
    report(text, reply, 'Not applied; the old rules still run. ');
    if (order.type === 'retune' && reply.tuning?.text === text) base.current = text;
    if (reply.tuning) follow(reply.tuning);
  };
  const save = async (): Promise<void> => {
    const reply = isEdited && unsaved !== draft ? await ask({ type: 'check', text: draft }) : {};
    if (!reply.problem && !reply.error)
      return download(running?.fileName ?? 'rules.yaml', draft, 'application/octet-stream');
    setUnsaved(draft);
    const error = reply.error && 'Not saved: the server could not check these rules.';
    report(draft, { ...reply, error }, 'Not saved: these rules would not load. ');
  };
  const mayApply = mayControl && isEdited && !isBusy;
  const apply = useRef(() => {});
  apply.current = () => {
    if (mayApply) void change({ type: 'retune', text: (editor.current as Editor).text });
  };

  useLayoutEffect(() => {
    editor.current = new Editor(host.current as HTMLDivElement, { onChange: setDraft, onApply: () => apply.current() });
    const kept = keptDraft();
    base.current = kept?.base ?? '';
    editor.current.setText(kept?.text ?? '');
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    if (running) keepDraft(isEdited ? { text: draft, base: base.current } : undefined);
  }, [draft, running]);
  useEffect(() => {
    if (mayControl) void store.ask({ type: 'rules' }).then(({ tuning }) => tuning && follow(tuning));
  }, [mayControl, store.connections, store.rulesRevision]);
  const isAnswered = fault?.text === draft;
  useEffect(() => {
    if (!isEdited) editor.current?.mark(undefined);
    // Rules that are running are checked too, for their warnings.
    if (!mayControl || (draft === '' && !isEdited) || isAnswered || isBusy) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const reply = await ask({ type: 'check', text: draft });
      if (isWanted) report(draft, reply);
    }, CHECK_AFTER_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [draft, mayControl, isEdited, isAnswered, isBusy]);

  const profile = store.history?.setupAt()?.profile;
  return (
    <>
      <header>
        <h2>Rules</h2>
        <button
          type="button"
          title="Drop the edits, and show the running rules"
          disabled={!isEdited}
          onClick={() => running && show(running)}
        >
          Discard
        </button>
        <button
          type="button"
          title="Put the world back under the rules from before the last Apply"
          disabled={!mayControl || isBusy || !running?.undos}
          onClick={() => change({ type: 'undo' })}
        >
          Undo
        </button>
        <button
          type="button"
          title={`Save the text of the editor as ${running?.fileName ?? 'a file'}`}
          disabled={!running}
          onClick={save}
        >
          <Icon name="download" /> {isEdited && unsaved === draft ? 'Download anyway' : 'Download'}
        </button>
        <button type="button" class="primary" title="Ctrl+Enter" disabled={!mayApply} onClick={() => apply.current()}>
          Apply
        </button>
      </header>
      <div class="editor" ref={host} />
      {isEdited && running.text !== base.current && (
        <p class="caution">The running rules have changed since you began. Apply replaces them; Discard shows them.</p>
      )}
      {warned.text === draft && warned.lines.length > 0 && (
        <ul class="warnings" aria-label="Warnings">
          {warned.lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      {profile && <p class="caution">The selected character follows the profile “{profile}”, not these rules.</p>}
      <p class={isAnswered ? 'error' : undefined} aria-live="polite">
        {isAnswered ? fault.message : !running || isBusy ? 'Waiting for the server…' : isEdited ? EDITED : RUNNING}
      </p>
    </>
  );
}
