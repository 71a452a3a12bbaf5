// Control characters, line and paragraph separators, and the marks that reorder text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text made safe for one line of a terminal. The escapes are JSON's, so a line of JSON stays valid. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `printable`, for text whose line ends are our own. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** Writes a command's result. Set the exit status first: a reader that closes the pipe ends the process. */
export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

export function jsonLines(value: unknown): string[] {
  return JSON.stringify(value, null, 2).split('\n');
}

/** Ends quietly when the reader of our output has gone, as in `vitalchart … | head`. */
export function endOnClosedPipe(): void {
  let isEnding = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (isEnding) return;
      isEnding = true;
      if (error.code !== 'EPIPE') {
        process.exitCode = 2;
        process.stderr.write(`vitalchart: cannot write the output: ${error.message}\n`);
      }
      // A subcommand that has something to save listens for SIGTERM, and gets to do so.
      if (!process.emit('SIGTERM', 'SIGTERM')) process.exit();
    });
  }
}
