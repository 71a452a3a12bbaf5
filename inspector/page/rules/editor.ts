import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, indentService, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Problem } from '../../protocol.js';
import { completionsAt, type Schema } from './completion.js';

export interface EditorListener {
  onChange(text: string): void;
  onApply(): void;
}

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent-text)' },
  { tag: [tags.comment, tags.punctuation], color: 'var(--muted)' },
  { tag: tags.string, color: 'var(--warn-text)' },
]);

const theme = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'ui-monospace, monospace', lineHeight: '1.5', scrollbarWidth: 'thin' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-gutters': { border: '0', background: 'var(--well)', color: 'var(--muted)' },
  // CodeMirror draws these with data: images, which the page's policy forbids.
  '.cm-lintRange-error': { backgroundImage: 'none', textDecoration: 'underline wavy var(--bad)' },
  '.cm-lint-marker-error': { content: 'normal', borderRadius: '50%', background: 'var(--bad)', scale: '0.7' },
  '.cm-lintRange-warning': { backgroundImage: 'none', textDecoration: 'underline wavy var(--warn)' },
  '.cm-lint-marker-warning': { content: 'normal', borderRadius: '50%', background: 'var(--warn)', scale: '0.7' },
  '.cm-tooltip': { border: '1px solid var(--line)', background: 'var(--well)', color: 'var(--text)' },
  '.cm-tooltip-lint': { maxWidth: '360px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent)', color: 'var(--on-accent)' },
});

/** The line after a bare `key:` starts its value. */
const indentAfterKey = indentService.of((context, pos) => {
  const opener = /^([ -]*)\w+:\s*$/.exec(context.lineAt(pos, -1).text);
  return opener && context.simulatedBreak === pos ? (opener[1] as string).length + context.unit : undefined;
});

/** CodeMirror, set up for rules. */
export class Editor {
  readonly #view: EditorView;
  #schema: Promise<Schema> | undefined;

  constructor(host: HTMLElement, { onChange, onApply }: EditorListener) {
    const apply = (): boolean => {
      onApply();
      return true;
    };
    this.#view = new EditorView({
      // In a shadow root CodeMirror adopts its styles. Outside, it writes a <style>, which the page's policy forbids.
      parent: host.attachShadow({ mode: 'open' }),
      extensions: [
        lineNumbers(),
        lintGutter(),
        EditorView.lineWrapping,
        history(),
        yaml(),
        indentAfterKey,
        syntaxHighlighting(colours),
        theme,
        autocompletion({
          icons: false,
          override: [
            async ({ state, pos, explicit }) => {
              const found = completionsAt(await this.#loadSchema(), state.sliceDoc(0, pos));
              return explicit || found.from < pos ? { ...found, validFor: /^\w*$/ } : null;
            },
          ],
        }),
        keymap.of([
          { key: 'Mod-Enter', run: apply },
          { key: 'Tab', run: acceptCompletion },
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.contentAttributes.of({ 'aria-label': 'Rules as YAML' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange(this.text)),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Ctrl+Z brings back what it replaces. */
  setText(text: string): void {
    if (text === this.text) return;
    const { length } = this.#view.state.doc;
    const annotations = Transaction.addToHistory.of(length > 0);
    this.#view.dispatch({ changes: { from: 0, to: length, insert: text }, annotations });
  }

  lineAt(offset: number): number {
    return this.#view.state.doc.lineAt(this.#within(offset)).number;
  }

  /** Underlines a problem or else the warnings, in place of the last. */
  mark(problem: Problem | undefined, warnings: readonly Problem[] = []): void {
    const marks = (problem ? [problem] : warnings).map(({ from, to, message }) => ({
      from: this.#within(from),
      to: this.#within(to),
      message,
      severity: problem ? ('error' as const) : ('warning' as const),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** A parser points past the end at what is missing. */
  #within(offset: number): number {
    return Math.min(offset, this.#view.state.doc.length);
  }

  /** Without the server there is no completion, until a later try. */
  #loadSchema(): Promise<Schema> {
    this.#schema ??= fetch('rules.schema.json')
      .then((response) => response.json())
      .catch(() => {
        this.#schema = undefined;
        return {};
      });
    return this.#schema;
  }
}
