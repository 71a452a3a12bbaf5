import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

// These stand for what users already have. If a test of one fails, mend the product: never the file, nor its digest.
const DIGESTS = {
  'release-samples.md': '99ba22240f23b259',
  'saves-1.json': '0353464ef22310d5',
  'storage-format-1.sqlite': '6de8427690d90b28',
  'saves-0.2.0.json': '7b46e38a55ae6e22',
  'release-samples-0.2.0.md': 'f040b3f39f503434',
  'storage-0.2.0.sqlite': '0f71ab824a1e5415',
  'storage-0.3.0.sqlite': '6848cc9e0729d94d',
  'saves-0.3.0.json': '43f9fa46f3667c7c',
};

it.each(Object.entries(DIGESTS))('%s is as its release left it', (name, digest) => {
  const bytes = readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  // Git on Windows may have changed the line ends of text.
  const content = name.endsWith('.sqlite') ? bytes : String(bytes).replaceAll('\r\n', '\n');
  expect(createHash('sha256').update(content).digest('hex').slice(0, 16)).toBe(digest);
});
