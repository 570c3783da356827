import type { Component, ViewContext } from "../component";
import { html, setAttribute, setText, show } from "../dom";
import { showsPasses } from "../position";
import type { Commands } from "./commands";
import { createEngineButton } from "./engine-button";
import { createExportButton } from "./export-menu";
import { createSolverButton } from "./solver-button";
import { button, setFace, type ButtonFace, type ButtonOptions } from "./toolkit";
import "./controls.css";

export function createToolbar(context: ViewContext, commands: Commands): Component {
  const face = (name: keyof Commands, icon: string, label: string, text = ""): ButtonFace => ({
    icon,
    label,
    text,
    tooltip: `${label} (${commands[name].key})`,
  });
  const tool = (
    name: keyof Commands,
    icon: string,
    label: string,
    more?: Partial<ButtonOptions>,
  ): HTMLElement =>
    button({ ...face(name, icon, label), look: "quiet", onClick: commands[name].run, ...more });
  const group = (label: string, ...children: HTMLElement[]): HTMLElement =>
    html("div", { class: "tool-group", role: "group", "aria-label": label }, ...children);

  const play = tool("play", "play", "Play");
  const restart = tool("restart", "chevron-left", "Restart");
  restart.classList.add("to-start");
  const reverse = tool("reverse", "play", "Play in reverse");
  reverse.classList.add("mirrored");
  const frame = tool("frame", "debug-step-out", "Step frame", { text: "Frame" });
  const wholeFrame = tool("frame", "debug-step-over", "Step frame", { text: "Step frame", look: "primary" });
  const inFrame = [
    tool("projection", "debug-step-into", "Step constraint", { text: "Constraint" }),
    tool("pass", "debug-step-over", "Step pass", { text: "Step pass", look: "primary" }),
  ];
  const engine = createEngineButton();
  const solver = createSolverButton(context);
  const exporter = createExportButton(context);
  const title = html("h1", { class: "scene-title" });
  const element = html(
    "div",
    { class: "toolbar" },
    group("Time", restart, reverse, play),
    group("Steps", tool("back", "debug-step-back", "Step back"), ...inFrame, frame),
    title,
    group("Tools", engine.element, solver.element, tool("fit", "screen-full", "Fit"), exporter.element),
  );

  let shownPlaying = false;
  return {
    element,
    update(data) {
      const { playing, topology, scene } = data;
      if (playing !== shownPlaying) {
        setFace(play, playing ? face("play", "debug-pause", "Pause") : face("play", "play", "Play"));
        shownPlaying = playing;
      }
      for (const each of inFrame) show(each, showsPasses(topology));
      // One at a time is in the page, so that its name finds one button.
      const [offered, other] = showsPasses(topology) ? [frame, wholeFrame] : [wholeFrame, frame];
      other.replaceWith(offered);
      show(frame, topology.world !== null);
      setText(title, topology.title || scene.fileName);
      setAttribute(title, "title", scene.description || null);
      engine.update(data);
      solver.update(data);
      exporter.update(data);
    },
  };
}
