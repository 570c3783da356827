/** Every colour that the stage draws with, resolved, so that a canvas and an exported file can use it too. */
export interface Palette {
  readonly dark: boolean;
  readonly highContrast: boolean;
  readonly font: string;
  readonly background: string;
  readonly foreground: string;
  /** Secondary text. */
  readonly muted: string;
  /** A constraint with no error. */
  readonly neutral: string;
  /** From a slight error to the end of the scale. */
  readonly stretched: readonly string[];
  readonly compressed: readonly string[];
  /** An error that is not a number. */
  readonly invalid: string;
  /** The work that is next, and what it is about to do. */
  readonly next: string;
  readonly glow: string;
  readonly selection: string;
  readonly breakpoint: string;
  /** What the last step did. */
  readonly delta: string;
  readonly force: string;
  /** For soft bodies and rigid bodies, in turn. */
  readonly series: readonly string[];
  /** For compared runs. None is the colour of an error, or of a step. */
  readonly runs: readonly string[];
}

const FONT = 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif';

// Orange against blue is the diverging pair that every common colour blindness can tell apart.

export const LIGHT_PALETTE: Palette = {
  dark: false,
  highContrast: false,
  font: FONT,
  background: "#ffffff",
  foreground: "#2b3038",
  muted: "#5c6570",
  neutral: "#98a1ac",
  stretched: ["#e0a94f", "#ee7f22", "#c22f12"],
  compressed: ["#7cbbdf", "#3389d6", "#1747b0"],
  invalid: "#c4109c",
  next: "#8a6100",
  glow: "#ffd83d",
  selection: "#005fb8",
  breakpoint: "#e51400",
  delta: "#0b7f6b",
  force: "#8040c8",
  series: ["#2f6fd0", "#c9560c", "#118a68", "#ad47a0", "#857100", "#59677a"],
  runs: ["#3d4654", "#c2338f", "#7a8500", "#7a52d6", "#8a5a44", "#9096a0"],
};

export const DARK_PALETTE: Palette = {
  dark: true,
  highContrast: false,
  font: FONT,
  background: "#1f1f1f",
  foreground: "#dde1e6",
  muted: "#a0a7b0",
  neutral: "#7b838e",
  stretched: ["#b39158", "#f09a38", "#ff6a45"],
  compressed: ["#5a8bb0", "#459ff0", "#7fd0ff"],
  invalid: "#ff5fd7",
  next: "#ffd84d",
  glow: "#ffd83d",
  selection: "#4daafc",
  breakpoint: "#f14c4c",
  delta: "#45d6b5",
  force: "#c49bff",
  series: ["#6ea8ff", "#ffa057", "#4fd1a5", "#e890dc", "#dcc94f", "#a4b3c7"],
  runs: ["#d5dbe4", "#f583c6", "#b9cc3f", "#ab92ff", "#c9a08c", "#878f9a"],
};

export function seriesColor(palette: Palette, index: number): string {
  return palette.series[index % palette.series.length];
}

export function runColor(palette: Palette, place: number): string {
  return palette.runs[place % palette.runs.length];
}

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
