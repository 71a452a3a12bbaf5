/**
 * Follows a tutorial as its reader would, from the page's own Markdown.
 *
 * | In the page | The reader |
 * |---|---|
 * | A block that starts with `# FILE` or `// FILE` | Saves it as that file |
 * | One that starts with `# FILE, at the end` | Adds the rest to that file |
 * | A `diff` block that starts with the file's name | Makes that change |
 * | A `console` block | Runs each `$` line to its end, and compares all that it prints |
 * | A `console NAME` block | Types in the terminal NAME, where a program keeps running until `^C` |
 * | `<!-- The inspector sends COMMAND -->` | Sends it to Ada from the inspector whose address was printed last |
 *
 * In output, `…` matches the rest of a word, or any number of lines if it stands alone.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, mkdirSync, openSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { connect, until } from './inspector.js';

const PARTS = /^```(\w*)(?: (\w+))?\n([\s\S]*?)^```|^<!-- The inspector sends (.*) -->/gm;

export async function follow(markdown: string, folder: string): Promise<void> {
  const terminals = new Map<string, Terminal>();
  for (const [, language, name = '', text, command] of markdown.matchAll(PARTS)) {
    if (command) await sendFromInspector(JSON.parse(command), [...terminals.values()]);
    else if (language !== 'console') edit(folder, language, text);
    else {
      if (!terminals.has(name)) terminals.set(name, new Terminal(folder, name));
      await terminals.get(name).play(text);
    }
  }
}

function edit(folder: string, language: string, text: string): void {
  const heading = /^(?:#|\/\/) ([\w.-]+\.\w+)(, at the end)?\n/.exec(text);
  if (!heading) throw new Error(`This sample names no file, so nothing would run it:\n${text}`);
  const file = join(folder, heading[1]);
  const body = text.slice(heading[0].length);
  if (language === 'diff') writeFileSync(file, patched(readFileSync(file, 'utf8'), body));
  else if (heading[2]) appendFileSync(file, body);
  else writeFileSync(file, text);
}

function patched(text: string, diff: string): string {
  const without = (mark: RegExp) => `\n${diff.replace(mark, '').replace(/^[ +-]/gm, '')}`;
  const before = without(/^\+.*\n/gm);
  const pieces = text.split(before);
  expect(pieces.length - 1, `the places that have these lines:${before}`).toBe(1);
  return pieces.join(without(/^-.*\n/gm));
}

/** In place of `npm install`, which needs a network: links this build, and only the packages that the page names. */
function install(folder: string, names: string[]): void {
  const modules = join(folder, 'node_modules');
  mkdirSync(join(modules, '.bin'), { recursive: true });
  for (const name of names) {
    if (name === 'PACKAGE') symlinkSync(resolve('.'), join(modules, 'vitalchart'));
    else symlinkSync(resolve('node_modules', name), join(modules, name));
  }
  symlinkSync('../vitalchart/dist/src/cli/main.js', join(modules, '.bin/vitalchart'));
}

async function sendFromInspector(command: object, terminals: Terminal[]): Promise<void> {
  const url = terminals.map(({ screen }) => /http:\S+\?token=\S+/.exec(screen)?.[0]).find(Boolean);
  expect((await fetch(url)).status).toBe(200);
  const page = await connect(url.replace('http', 'ws').replace('/?', '/socket?'));
  await page.watch('ada');
  expect(await page.ask({ type: 'send', id: 'ada', command })).toMatchObject({ verdict: { ok: true } });
}

function expectOutput(printed: string, shown: string, command: string): void {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = literal(shown).replace(/^…\n/gm, '(?:.*\n)*').replaceAll('…', '\\S+');
  // Only where the pattern fails are the texts compared, for the sake of a readable difference.
  if (!new RegExp(`^${pattern}$`).test(printed)) expect(printed, command).toBe(shown);
}

class Terminal {
  #folder: string;
  #keepsRunning: boolean;
  #log: string;
  #command = '';
  #program?: ChildProcess;
  #ended?: Promise<unknown>;
  /** All that the page has shown of the last command's output. */
  #shown = '';

  constructor(folder: string, name: string) {
    this.#folder = folder;
    this.#keepsRunning = name !== '';
    this.#log = join(folder, `terminal-${name}.log`);
    writeFileSync(this.#log, '');
  }

  /** All that the last command has printed. */
  get screen(): string {
    return readFileSync(this.#log, 'utf8');
  }

  async play(transcript: string): Promise<void> {
    for (const part of transcript.split(/^(?=\$ |\^C$)/m)) {
      const [typed = '', command] = /^(?:\$ (.*)|\^C)\n/.exec(part) ?? [];
      if (command) this.#start(command);
      else if (typed) expect(this.#program.kill('SIGINT'), `${this.#command} is still running`).toBe(true);
      this.#shown += part.slice(typed.length);

      const compare = () => expectOutput(this.screen, this.#shown, this.#command);
      if (this.#keepsRunning && (command || !typed)) await until(compare);
      else await this.#ended.then(compare);
    }
  }

  #start(command: string): void {
    this.#command = command;
    this.#shown = '';
    // One file for both streams keeps their lines in the order in which a terminal shows them.
    const output = openSync(this.#log, 'w');
    const [program, ...args] = command.split(' ');
    if (command.startsWith('npm install '))
      install(
        this.#folder,
        args.slice(1).filter((arg) => !arg.startsWith('--')),
      );
    else {
      const child = spawn(program === 'node' ? process.execPath : program, args, {
        cwd: this.#folder,
        stdio: ['ignore', output, output],
        env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined, npm_config_offline: 'true' },
      });
      onTestFinished(() => void child.kill('SIGKILL'));
      this.#program = child;
      this.#ended = once(child, 'close');
    }
    closeSync(output);
  }
}
