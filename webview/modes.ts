import type { ViewContext } from "./component";
import type { Commands } from "./controls/commands";
import { commandButton } from "./controls/toolbar";
import { setFace } from "./controls/toolkit";
import { html } from "./dom";
import type { Layout } from "./layout";
import type { Mode } from "./room";

const PRESENT = { icon: "vm-running", label: "Present", tooltip: "Present (Shift+S)" };
const LEAVE = { icon: "close", label: "Leave", tooltip: "Stop presenting (Esc)" };

/** The ways into Stage only and Present, and out of them. */
export class Modes {
  /** For the end of the timeline. */
  readonly buttons = html("div", { class: "view-modes" });
  /** For the stage, when nothing else is on show. */
  readonly exit = html("div", { class: "stage-exit" });
  private present?: HTMLElement;

  constructor(
    private readonly context: ViewContext,
    private readonly layout: () => Layout,
    private readonly inEditor: () => boolean,
  ) {
    // The browser takes the Escape that ends full screen.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.toggle("all"));
  }

  addButtons({ stage, present, help }: Commands): void {
    this.present = commandButton(present, PRESENT.icon, PRESENT.label);
    this.buttons.append(
      commandButton(help, "question"),
      commandButton(stage, "layout-panel-off"),
      this.present,
    );
    this.exit.append(commandButton({ ...stage, label: "Show everything" }, "layout-panel"));
  }

  toggle(wanted: Mode): void {
    const { mode: before } = this.layout();
    const mode = wanted === before ? "all" : wanted;
    if (mode === before) return;
    this.layout().setMode(mode);
    if (this.present) setFace(this.present, mode === "present" ? LEAVE : PRESENT);
    // What had the focus may be hidden now, and Space must play.
    this.context.stage.focus();
    if (mode !== "present" && before !== "present") return;
    const on = mode === "present";
    if (this.inEditor()) this.context.send({ type: "present", on });
    // A page in a frame may be refused the screen, and presents in the room that it has.
    else if (on) document.documentElement.requestFullscreen().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  }
}
