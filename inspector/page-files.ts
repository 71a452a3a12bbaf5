import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { VitalchartError } from '../machines/engine/basics/error.js';

export interface PageFile {
  readonly type: string;
  readonly body: Buffer;
}

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** The built page by path. It is read once, so no request ever names a file on disk. */
export async function readPage(): Promise<ReadonlyMap<string, PageFile>> {
  // A CommonJS bundle has no `import.meta.url`.
  const here = import.meta.url ?? pathToFileURL(__filename).href;
  const isSource = here.endsWith('.ts');
  const folder = new URL(isSource ? '../dist/inspector/page/' : 'page/', here);
  const names = await readdir(folder).catch((cause: unknown) => {
    const advice = isSource ? 'Run `npm run build`.' : 'If you bundle your server, leave vitalchart external.';
    throw new VitalchartError('misuse', `The inspector's page is not in ${folder.pathname}. ${advice}`, { cause });
  });
  const files = new Map<string, PageFile>();
  for (const name of names) {
    const type = `${TYPES[extname(name)] ?? 'text/plain'}; charset=utf-8`;
    files.set(name === 'index.html' ? '/' : `/${name}`, { type, body: await readFile(new URL(name, folder)) });
  }
  const schema = await readFile(new URL('../../rules.schema.json', folder));
  return files.set('/rules.schema.json', { type: 'application/json', body: schema });
}
