const THEME = "decisis.theme";
const page = document.documentElement;

export function restoreTheme(): void {
  const chosen = localStorage.getItem(THEME);
  if (chosen) page.dataset.theme = chosen;
}

export function flipTheme(): void {
  localStorage.setItem(THEME, getComputedStyle(page).colorScheme === "dark" ? "light" : "dark");
  restoreTheme();
}
