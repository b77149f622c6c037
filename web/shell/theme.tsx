import { useEffect, useState } from "react";
import { Button } from "../design/button.js";

const KEY = "casus.theme";
const SYSTEM_DARK = matchMedia("(prefers-color-scheme: dark)");

/** Storage throws where the user has switched it off. The theme then follows the system at each visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(KEY);
    if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
  });
}

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : SYSTEM_DARK.matches;
}

export function ThemeToggle() {
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const follow = () => setDark(isDark());
    SYSTEM_DARK.addEventListener("change", follow);
    return () => SYSTEM_DARK.removeEventListener("change", follow);
  }, []);
  function toggle(): void {
    const theme = isDark() ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
    setDark(theme === "dark");
  }
  const label = `Switch to the ${dark ? "light" : "dark"} theme`;
  return <Button variant="quiet" icon={dark ? "sun" : "moon"} aria-label={label} title={label} onClick={toggle} />;
}
