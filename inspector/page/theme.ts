/** The page follows the system's theme until its user picks one. */
const KEY = 'vitalchart.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const { dataset } = document.documentElement;
let chosen: string | null = null;

function apply(): void {
  dataset.theme = chosen ?? (systemIsDark.matches ? 'dark' : 'light');
}

export function toggleTheme(): void {
  chosen = dataset.theme === 'dark' ? 'light' : 'dark';
  apply();
  try {
    localStorage.setItem(KEY, chosen);
  } catch {
    // Storage is blocked, so the choice lasts until a reload.
  }
}

try {
  chosen = localStorage.getItem(KEY);
} catch {
  // Likewise.
}
systemIsDark.addEventListener('change', apply);
apply();
