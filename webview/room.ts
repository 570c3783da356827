// How the view shares out its room. Lengths are in its own pixels, which grow with the text.

/** Everything; the stage alone; or a slide of the stage, one plot, the arithmetic and the question. */
export type Mode = "all" | "stage" | "present";

/** The arithmetic has nothing to show; has something; or is what the last move was made for. */
export type Claim = "none" | "some" | "first";

export interface Room {
  readonly width: number;
  readonly height: number;
  readonly mode: Mode;
  readonly arithmetic: Claim;
  /** Whether the user has opened the panels or hidden them. Null until they have done either. */
  readonly opened: boolean | null;
  readonly largeTab: boolean;
  readonly tall: boolean;
  readonly compares: boolean;
}

export interface Arrangement {
  /**
   * In a `dock` the stage keeps three fifths of the view, and the arithmetic and the open tab take turns in the rest.
   * `narrow` is beside, in a view so narrow that the stage gets the lesser part.
   */
  readonly panels: "dock" | "below" | "beside" | "narrow";
  /** Whether the plots have room of their own, and are not a tab. */
  readonly plotsApart: boolean;
  readonly hasTab: boolean;
  readonly hasArithmetic: boolean;
  /** What the arithmetic lies under. */
  readonly under: "stage" | "panels" | "both";
}

/** From these widths the panels stand beside any scene, beside a tall one or in a low view, and beside a tall one once they are opened. */
const BESIDE = { any: 860, tall: 700, opened: 480 };
/** Under these heights the plots and a table do not both fit. */
const ROOMY = { beside: 520, below: 900 };
/** Under this height, two fifths of a column hold no panel. */
const CRAMPED = 600;

export function arrange({
  width,
  height,
  mode,
  arithmetic,
  opened,
  largeTab,
  tall,
  compares,
}: Room): Arrangement {
  const hasArithmetic = arithmetic !== "none" && mode !== "stage";
  if (mode !== "all") {
    const panels = mode === "present" && width > height ? "beside" : "below";
    return { panels, plotsApart: true, hasTab: false, hasArithmetic, under: tall ? "panels" : "both" };
  }
  const isLow = opened === true && height < CRAMPED;
  const least = tall ? BESIDE[opened ? "opened" : "tall"] : BESIDE[isLow ? "tall" : "any"];
  if (width >= least && opened !== false) {
    const panels = width >= BESIDE.tall ? "beside" : "narrow";
    const spans = compares || width < BESIDE.any;
    const plotsApart = height >= ROOMY.beside + (spans && hasArithmetic ? 130 : 0);
    return { panels, plotsApart, hasTab: true, hasArithmetic, under: spans ? "both" : "stage" };
  }
  const plotsApart = height >= ROOMY.below;
  if (opened === null && !plotsApart && height >= CRAMPED) {
    const first = arithmetic === "first";
    return { panels: "dock", plotsApart, hasTab: !first, hasArithmetic: first, under: "both" };
  }
  const hasTab = opened ?? plotsApart;
  // Under a large tab, a short column has room for the arithmetic only when that is being read.
  const fits = !hasTab || (height >= CRAMPED && (!largeTab || plotsApart || arithmetic === "first"));
  return { panels: "below", plotsApart, hasTab, hasArithmetic: hasArithmetic && fits, under: "both" };
}

const TEXT = { usual: 12, least: 8, most: 48 };
/** The view is laid out for no more than this, and grows with a larger window. On a slide, 11 px is 20 at 1920x1080. */
const LARGEST = { view: [1400, 780], slide: [1040, 560] };

/** How many of the window's pixels one of the view's takes. A `textSize` of 0 leaves that to the window's size. */
export function textZoom(
  { width, height }: Pick<Room, "width" | "height">,
  textSize: number,
  mode: Mode,
): number {
  const toFill = ([across, down]: number[]): number => Math.max(1, Math.min(width / across, height / down));
  const chosen = textSize > 0 ? Math.min(TEXT.most, Math.max(TEXT.least, textSize)) / TEXT.usual : 0;
  return mode === "present" ? Math.max(chosen, toFill(LARGEST.slide)) : chosen || toFill(LARGEST.view);
}
