import { segments } from "../../controls/segments";
import { iconButton, type Field } from "../../controls/toolkit";
import { html, show } from "../../dom";
import { VIEWPOINTS, type Viewpoint } from "../camera";
import type { Colouring } from "../draw-input";
import type { Arrangement } from "../layout";
import type { StageState } from "../stage-state";
import { ZOOM_STEP } from "./keyboard";

export interface ButtonActions {
  zoom(factor: number): void;
  setViewpoint(viewpoint: Viewpoint): void;
  setArrangement(arrangement: Arrangement): void;
  setColouring(colouring: Colouring): void;
}

const VIEWPOINT_CHOICES = [
  { value: "orbit", text: "Orbit" },
  { value: "front", text: "Front" },
  { value: "side", text: "Side" },
  { value: "top", text: "Top" },
] as const;

const ARRANGEMENT_CHOICES = [
  { value: "side-by-side", text: "Side by side" },
  { value: "overlaid", text: "Overlaid" },
] as const;

const COLOURING_CHOICES = [
  { value: "error", text: "Error" },
  { value: "order", text: "Order" },
] as const;

/** The stage's own corners: zoom, and where they apply, the colours, the arrangement of runs and the viewpoint. */
export class Buttons {
  readonly element: HTMLElement;
  /** The one part that lies over a pane. */
  readonly zoom: HTMLElement;
  readonly switches: HTMLElement;
  private readonly colouring: Field<Colouring>;
  private readonly viewpoint: Field<Viewpoint>;
  private readonly arrangement: Field<Arrangement>;

  constructor(actions: ButtonActions) {
    this.viewpoint = segments<Viewpoint>("Viewpoint", VIEWPOINT_CHOICES, actions.setViewpoint);
    this.arrangement = segments<Arrangement>(
      "Arrangement of runs",
      ARRANGEMENT_CHOICES,
      actions.setArrangement,
    );
    this.colouring = segments<Colouring>("Colour the links by", COLOURING_CHOICES, actions.setColouring);
    const fields = [this.arrangement, this.viewpoint, this.colouring];
    this.switches = html("div", { class: "stage-switches" }, ...fields.map(({ element }) => element));
    this.zoom = html(
      "div",
      { class: "stage-zoom" },
      iconButton("zoom-in", "Zoom in", () => actions.zoom(ZOOM_STEP)),
      iconButton("zoom-out", "Zoom out", () => actions.zoom(1 / ZOOM_STEP)),
    );
    this.element = html("div", { class: "stage-buttons", hidden: true }, this.switches, this.zoom);
  }

  update({ runFrames, framing, arrangement, colouring, hasTurns }: StageState): void {
    show(this.element, runFrames[0].topology.nodeCount > 0);
    show(this.viewpoint.element, runFrames[0].topology.dimension === 3);
    show(this.arrangement.element, runFrames.length > 1);
    const { yaw, pitch } = framing.angles;
    const preset = VIEWPOINT_CHOICES.find(
      ({ value }) => VIEWPOINTS[value].yaw === yaw && VIEWPOINTS[value].pitch === pitch,
    );
    this.viewpoint.set(preset?.value ?? "orbit");
    this.arrangement.set(arrangement);
    show(this.colouring.element, hasTurns);
    this.colouring.set(colouring);
  }
}
