import { readFileSync } from 'node:fs';
import { FileError } from './file-error.js';

const MAX_MIB = 8;

const ENCODING_BY_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
};

/** Reads a file as UTF-8, or as its byte-order mark says, with every kind of line end turned into `\n`. */
export function readText(file: string): string {
  const bytes = readBytes(file);
  if (bytes.length > MAX_MIB * 2 ** 20)
    throw new FileError(file, `the file is larger than the limit of ${MAX_MIB} MiB`);
  const text = new TextDecoder(ENCODING_BY_MARK[bytes.toString('hex', 0, 2)]).decode(bytes);
  if (text.includes('\0')) throw new FileError(file, 'this is a binary file, or in another encoding; save it as UTF-8');
  return text.replace(/\r\n?/g, '\n');
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new FileError(file, SYSTEM_CAUSES[code] ?? `cannot be read (${message})`);
  }
}
