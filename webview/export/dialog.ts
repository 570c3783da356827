import { isPictureSize, PICTURE_SIZES, SIZE_RULE } from "../../src/protocol";
import type { ViewContext } from "../component";
import { problemLine } from "../controls/number-field";
import { showPopover } from "../controls/popover";
import { segments } from "../controls/segments";
import { button, dropdown, textField, type Field } from "../controls/toolkit";
import { fill, html, setAttribute, setText } from "../dom";
import { tickText } from "../position";
import { drawCanvas, fontMeasure } from "../stage/draw/canvas";
import { clamp } from "../stage/geometry/plane";
import type { ViewData } from "../view-data";
import { zoomOf } from "../zoom";
import { captionOf, pictureOf, type Figure } from "./figure";
import { figuresOf } from "./figures";
import { pngOf, svgOf } from "./files";
import { PRESETS, type Size } from "./sizes";
import "./dialog.css";

const FORMATS = ["svg", "png"] as const;
const [SCREEN, CUSTOM] = ["As on screen", "Custom"];
const PREVIEW = { width: 300, height: 169 };

/** Asks what to export, at what size and in what format, and shows how it will look. */
export class PictureDialog {
  private readonly element = html("div", {
    class: "popover picture-dialog",
    popover: "auto",
    role: "dialog",
    "aria-label": "Export a picture",
  });
  private readonly preview = html("canvas", { role: "img" });
  private readonly problem = problemLine();
  private readonly sides = ["Width", "Height"].map((label) => textField(label, () => {}));
  private data?: ViewData;
  /** The figure that was last chosen. Two plots may have one title. */
  private chosen = { place: 0, name: "" };

  constructor(private readonly context: ViewContext) {}

  update(data: ViewData): void {
    this.data = data;
    if (this.element.matches(":popover-open") && !data.playing) this.drawPreview();
  }

  open(anchor: HTMLElement): void {
    const { element, sides, data } = this;
    const { persisted, send } = this.context;
    if (!data) return;
    // A picture is of one moment.
    if (data.playing) send({ type: "pause" });
    const figures = this.figures(data);
    const choices = figures.map(({ name }, place) => ({ value: String(place), text: name }));
    const what = dropdown("What", choices, (place) => {
      this.chosen = { place: Number(place), name: figures[Number(place)].name };
      this.drawPreview();
    });
    what.set(String(this.placeAmong(figures)));

    const names = [...Object.keys(this.presets), CUSTOM];
    const showSize = (name: string): void => {
      const { width = 1920, height = 1080 } = this.presets[name] ?? {
        width: persisted.number("pictureWidth") ?? undefined,
        height: persisted.number("pictureHeight") ?? undefined,
      };
      [width, height].forEach((side, place) => sides[place].set(String(side)));
      persisted.set("pictureSize", name);
      size.set(name);
      this.drawPreview();
    };
    const size = dropdown(
      "Size",
      names.map((name) => ({ value: name, text: name })),
      showSize,
    );
    const sizeRow = html(
      "div",
      { class: "form-row" },
      labelled("Size", size),
      ...sides.map((side) => side.element),
    );
    sizeRow.addEventListener("input", ({ target }) => {
      if (!sides.some((side) => side.element === target)) return;
      persisted.set("pictureSize", CUSTOM);
      size.set(CUSTOM);
      this.drawPreview();
    });
    sizeRow.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target === size.element) return;
      // The focus goes back to a button, which the same key would press.
      event.preventDefault();
      void this.save();
    });

    const formats = FORMATS.map((value) => ({ value, text: value.toUpperCase() }));
    const format = segments("Format", formats, (value) => persisted.set("pictureFormat", value));
    format.set(persisted.choice("pictureFormat", FORMATS));
    const save = button({ label: "Save", look: "primary", onClick: () => void this.save() });
    fill(
      element,
      html("div", { class: "picture-preview" }, this.preview),
      html("div", { class: "form-row" }, labelled("What", what)),
      sizeRow,
      html("div", { class: "form-row" }, format.element, save),
      this.problem,
    );
    anchor.closest(".tautline")?.append(element);
    showSize(persisted.choice("pictureSize", names));
    showPopover(element, anchor);
    what.element.focus();
  }

  private get presets(): Record<string, Size> {
    const { width, height } = this.context.stage.shown;
    const { least, most } = PICTURE_SIZES;
    const twice = (side: number, shortest: number): number => clamp(2 * side, 2 * shortest, most);
    const onScreen = { width: twice(width, least.width), height: twice(height, least.height), scale: 2 };
    return { ...PRESETS, [SCREEN]: onScreen };
  }

  private figures(data: ViewData): Figure[] {
    const { persisted, stage, moreFigures } = this.context;
    const costs = ["time", "passes", "projections"] as const;
    const choices = {
      against: persisted.choice("plots", ["frames", "passes"] as const),
      cost: persisted.choice("cost", data.topology.world ? costs : costs.slice(1)),
      norm: persisted.choice("norm", ["max", "rms"] as const),
    };
    return [...figuresOf(data, stage.shown, choices), ...moreFigures.flatMap((offer) => offer(data))];
  }

  private placeAmong(figures: readonly Figure[]): number {
    const { place, name } = this.chosen;
    return figures[place]?.name === name
      ? place
      : Math.max(
          0,
          figures.findIndex((figure) => figure.name === name),
        );
  }

  /** What is asked for. If the size is not allowed, it says so and returns null. */
  private read(): { figure: Figure; size: Size; data: ViewData } | null {
    const { data } = this;
    const { persisted } = this.context;
    const [width, height] = this.sides.map((side) => Number(side.get()));
    const allowed = isPictureSize({ width, height });
    setText(this.problem, allowed ? "" : `The size must be whole pixels, ${SIZE_RULE}.`);
    if (!data || !allowed) return null;
    persisted.set("pictureWidth", width);
    persisted.set("pictureHeight", height);
    const figures = this.figures(data);
    const scale = this.presets[String(persisted.raw("pictureSize"))]?.scale;
    return { figure: figures[this.placeAmong(figures)], size: { width, height, scale }, data };
  }

  private drawPreview(): void {
    const asked = this.read();
    if (!asked) return;
    const {
      figure,
      size,
      data: { palette },
    } = asked;
    const { picture } = pictureOf(figure, size, palette, fontMeasure(palette.font));
    const shrink = Math.min(PREVIEW.width / picture.width, PREVIEW.height / picture.height);
    drawCanvas(this.preview, picture, 2 * shrink * zoomOf(this.element));
    setAttribute(this.preview, "aria-label", `${figure.name}: ${captionOf(figure)}`);
  }

  private async save(): Promise<void> {
    const asked = this.read();
    if (!asked) return;
    const { figure, size, data } = asked;
    const format = this.context.persisted.choice("pictureFormat", FORMATS);
    try {
      const bytes =
        format === "svg"
          ? new TextEncoder().encode(svgOf(figure, size, data.palette))
          : await pngOf(figure, size, data.palette);
      const name = fileWords(
        figure.timeless ? figure.name : `${figure.name} ${tickText(data.topology, data.run)}`,
      );
      this.element.hidePopover();
      this.context.send({ type: "savePicture", name, format, bytes });
    } catch (error) {
      setText(this.problem, error instanceof Error ? error.message : String(error));
    }
  }
}

function labelled(label: string, { element }: Field<string>): HTMLElement {
  return html("div", { class: "labelled" }, html("span", { "aria-hidden": true }, label), element);
}

/** A plot's title may hold anything, and a file's name may not. */
function fileWords(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("-").slice(-80);
}
