/** Keeps the editor's draft through a reload of its tab. A browser that refuses storage just loses it. */

const KEY = 'vitalchart.draft';

export interface Draft {
  text: string;
  /** The running text that it was made from. */
  base: string;
}

export function keptDraft(): Draft | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. */
export function keepDraft(draft: Draft | undefined): void {
  try {
    sessionStorage.removeItem(KEY);
    if (draft) sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {}
}
