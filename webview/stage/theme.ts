import { DARK_PALETTE, LIGHT_PALETTE, type Palette } from "./palette";

/** The palette of the editor's current theme. Outside an editor, that of the page's own variables. */
export function readPalette(): Palette {
  const { classList } = document.body;
  const style = getComputedStyle(document.body);
  const variable = (name: string, fallback: string): string =>
    style.getPropertyValue(`--vscode-${name}`).trim() || fallback;

  const lightContrast = classList.contains("vscode-high-contrast-light");
  const highContrast = lightContrast || classList.contains("vscode-high-contrast");
  const dark = classList.contains("vscode-dark") || (highContrast && !lightContrast);
  const base = dark ? DARK_PALETTE : LIGHT_PALETTE;
  const foreground = variable("editor-foreground", base.foreground);
  return {
    ...base,
    highContrast,
    font: variable("font-family", base.font),
    background: variable("editor-background", base.background),
    foreground,
    muted: highContrast ? foreground : base.muted,
    neutral: highContrast ? (dark ? "#b4bac2" : "#666d76") : base.neutral,
    selection: highContrast ? variable("focusBorder", base.selection) : base.selection,
    breakpoint: variable("debugIcon-breakpointForeground", base.breakpoint),
  };
}

/** Calls back when the theme changes. Returns a function that stops watching. */
export function watchPalette(listener: (palette: Palette) => void): () => void {
  const observer = new MutationObserver(() => listener(readPalette()));
  observer.observe(document.body, { attributeFilter: ["class"] });
  observer.observe(document.documentElement, { attributeFilter: ["style"] });
  return () => observer.disconnect();
}
