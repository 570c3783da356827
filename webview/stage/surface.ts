import { create } from "d3";
import { html } from "../dom";
import { zoomOf } from "../zoom";
import type { Camera } from "./camera";
import { ErrorScale } from "./colour-scales";
import { budgetFor, compose, type Composition, type DrawOptions } from "./compose";
import type { DrawInput } from "./draw-input";
import { drawCanvas, fontMeasure } from "./draw/canvas";
import { drawSvg } from "./draw/svg";
import type { Rect } from "./geometry/plane";
import type { MeasureText } from "./labels/text";
import type { PaneLayout } from "./layout";
import { readPalette, type Palette } from "./palette";

/** What is drawn on: SVG, or a canvas for a large scene. */
export class Surface {
  readonly element = html("div", { class: "stage-surface", "aria-hidden": true });
  /** What it shows now. */
  composition: Composition | null = null;
  /** Parts that buttons cover. */
  reserved: readonly Rect[] = [];

  private readonly svg = create("svg").node() as SVGSVGElement;
  private readonly canvas = html("canvas");
  private readonly choices = new Map<string, number>();
  private palette: Palette = readPalette();
  private measure: MeasureText = fontMeasure(this.palette.font);
  private errorScale = new ErrorScale(1, this.palette);

  setPalette(palette: Palette): void {
    this.palette = palette;
    this.measure = fontMeasure(palette.font);
    this.errorScale = new ErrorScale(this.errorScale.limit, palette);
  }

  setErrorScale(errorScale: ErrorScale): void {
    this.errorScale = errorScale;
  }

  /** With `steady`, labels stay where they were for as long as they can. */
  drawOptions(layout: PaneLayout, camera: Camera, steady: boolean): DrawOptions {
    const { palette, measure, reserved, choices, errorScale } = this;
    return { layout, camera, palette, measure, reserved, choices, steady, errorScale };
  }

  draw(drawInput: DrawInput, drawOptions: DrawOptions): void {
    this.composition = compose(drawInput, drawOptions);
    const { picture } = this.composition;
    const large = budgetFor(drawInput) !== null;
    const target = large ? this.canvas : this.svg;
    if (target.parentNode !== this.element) this.element.replaceChildren(target);
    if (large) drawCanvas(this.canvas, picture, devicePixelRatio * zoomOf(this.canvas));
    else drawSvg(this.svg, picture);
  }
}
