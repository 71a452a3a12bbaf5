import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'vitest';

/** A path in a new folder, which is deleted when the test ends. */
export function scratchFile(context: TestContext, name = 'characters.db'): string {
  const folder = mkdtempSync(join(tmpdir(), 'vitalchart-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, name);
}
