import type { Component, ViewContext } from "../component";
import { fill, html, setAttribute, setText } from "../dom";
import { countText } from "../numbers";
import { counters, positionText, showsPasses, tickText } from "../position";
import type { ViewData } from "../view-data";
import { createDragsButton } from "./drags-menu";
import { GoTo } from "./go-to";
import { isMenuOpen, openMenu } from "./menu";
import { toggling } from "./popover";
import "./timeline.css";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, null];
/** How far a moving scene can be scrubbed before it has been played. */
const FRAMES_AHEAD = 120;

/** The row under the stage: where the run stands, the scrubber, the recorded drags and the speed of play. */
export class Timeline implements Component {
  readonly element: HTMLElement;
  private readonly position = html("button", {
    class: "position flat",
    "aria-haspopup": "dialog",
  });
  private readonly scrubber = html("input", { type: "range", min: 0, value: 0, "aria-label": "Timeline" });
  private readonly speedButton = html("button", { class: "speed flat", "aria-haspopup": "menu" });
  private readonly goTo: GoTo;
  private readonly drags: Component;
  private speed: number | null = 1;
  private held = false;
  private furthest = 0;
  private shownPosition = "";

  constructor(private readonly context: ViewContext) {
    const { position, scrubber, speedButton } = this;
    this.goTo = new GoTo(context);
    this.drags = createDragsButton(context);
    this.element = html("div", { class: "timeline" }, position, this.goTo.element, scrubber);
    this.element.append(this.drags.element, speedButton);
    position.addEventListener(
      "click",
      toggling(
        position,
        () => this.goTo.isOpen,
        () => this.askWhere(),
      ),
    );
    speedButton.addEventListener(
      "click",
      toggling(speedButton, isMenuOpen, () => this.askSpeed()),
    );
    scrubber.addEventListener("pointerdown", () => this.hold(true));
    scrubber.addEventListener("input", () => this.scrub());
    // Not `change`: it stays silent when a drag ends where it began.
    for (const type of ["pointerup", "pointercancel"]) {
      scrubber.addEventListener(type, () => {
        if (!this.held) return;
        this.hold(false);
        this.scrub();
      });
    }
    context.listen((message) => {
      if (message.type === "status") this.showSpeed(message.status.speed);
    });
    this.showSpeed(1);
  }

  askWhere(): void {
    this.goTo.open(this.position);
  }

  update(data: ViewData): void {
    const { topology, run, snapshot } = data;
    const { position, scrubber } = this;
    setAttribute(position, "title", `Go to frame${showsPasses(topology) ? " or pass" : ""} (G)`);
    this.goTo.update(data);
    this.drags.update(data);
    const text = positionText(topology, run);
    const counts = counters(topology, run);
    if (text !== this.shownPosition) {
      this.shownPosition = text;
      const words = counts.map(({ name, value, of }) =>
        html(
          "span",
          { class: name },
          `${name} `,
          html("b", {}, countText(value)),
          of === null ? " " : `/${countText(of)} `,
        ),
      );
      fill(position, ...words);
    }
    // Under the pointer, the thumb and the scale belong to the user.
    if (this.held) return;
    const done = topology.world ? run.cursor.frame : run.cursor.pass;
    this.furthest = Math.max(snapshot.furthest, done);
    setAttribute(
      scrubber,
      "max",
      Math.max(this.furthest, topology.world ? FRAMES_AHEAD : topology.solver.passes),
    );
    setAttribute(scrubber, "aria-valuetext", tickText(topology, run));
    scrubber.valueAsNumber = done;
    this.paintTrack();
  }

  private hold(held: boolean): void {
    this.held = held;
    this.context.stage.setScrubbing(held);
  }

  private scrub(): void {
    this.paintTrack();
    this.context.send({ type: "scrub", to: this.scrubber.valueAsNumber, released: !this.held });
  }

  private paintTrack(): void {
    const { style, valueAsNumber, max } = this.scrubber;
    style.setProperty("--now", String(valueAsNumber / Number(max)));
    style.setProperty("--reached", String(this.furthest / Number(max)));
  }

  private showSpeed(speed: number | null): void {
    this.speed = speed;
    setText(this.speedButton, speedText(speed));
    for (const name of ["title", "aria-label"]) {
      setAttribute(this.speedButton, name, `Play speed: ${speedText(speed)}`);
    }
  }

  private askSpeed(): void {
    const entries = SPEEDS.map((speed) => ({
      label: speedText(speed),
      checked: speed === this.speed,
      run: () => this.context.send({ type: "speed", speed }),
    }));
    openMenu("Play speed", entries, this.speedButton);
  }
}

function speedText(speed: number | null): string {
  return speed === null ? "max" : `${speed}×`;
}
