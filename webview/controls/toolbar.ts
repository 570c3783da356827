import type { Component, ViewContext } from "../component";
import { html, show } from "../dom";
import { showsPasses } from "../position";
import { hasClasses, type Command, type Commands } from "./commands";
import { createEngineButton } from "./engine-button";
import { createExportButton } from "./export-menu";
import { createSolverButton } from "./solver-button";
import { button, setFace, setLook, type ButtonFace } from "./toolkit";
import "./controls.css";

function faceOf({ label: usual, keys }: Command, icon: string, text = "", label = usual): ButtonFace {
  return { icon, label, text, tooltip: `${label} (${keys[0]})` };
}

export function commandButton(command: Command, icon: string, text?: string): HTMLElement {
  return button({ ...faceOf(command, icon, text), look: "quiet", onClick: () => command.run() });
}

/** The blue button is Play in a moving scene, and Step pass in a still solve. */
export function createToolbar(context: ViewContext, commands: Commands): Component {
  const group = (label: string, ...children: HTMLElement[]): HTMLElement =>
    html("div", { class: "tool-group", role: "group", "aria-label": label }, ...children);

  const play = commandButton(commands.play, "play");
  const restart = commandButton(commands.restart, "chevron-left");
  const reverse = commandButton(commands.reverse, "play");
  play.classList.add("play");
  restart.classList.add("to-start");
  reverse.classList.add("mirrored");
  const back = commandButton(commands.back, "debug-step-back");
  const projection = commandButton(commands.projection, "debug-step-into", "Constraint");
  const colourClass = commandButton(commands.class, "symbol-color");
  const pass = commandButton(commands.pass, "debug-step-over", "Pass");
  const frame = commandButton(commands.frame, "debug-step-out", "Frame");
  const parts = [createEngineButton(), createSolverButton(context), createExportButton(context)];
  const [engine, solver, exporter] = parts.map(({ element }) => element);
  const element = html(
    "div",
    { class: "toolbar" },
    group("Time", restart, reverse, play),
    group("Steps", back, projection, colourClass, pass, frame),
    group("Tools", engine, solver, commandButton(commands.fit, "screen-full"), exporter),
  );

  let shown = "";
  return {
    element,
    update(data) {
      const { busy, topology } = data;
      const moving = topology.world !== null;
      if (shown !== `${busy} ${moving}`) {
        const label = busy ? "Pause" : "Play";
        setFace(play, faceOf(commands.play, busy ? "debug-pause" : "play", moving ? label : "", label));
        setFace(pass, faceOf(commands.pass, "debug-step-over", moving ? "Pass" : "Step pass"));
        setLook(play, moving ? "primary" : "quiet");
        setLook(pass, moving ? "quiet" : "primary");
        shown = `${busy} ${moving}`;
      }
      for (const each of [projection, pass]) show(each, showsPasses(topology));
      show(colourClass, element.classList.toggle("crowded", hasClasses(data)));
      show(frame, moving);
      for (const part of parts) part.update(data);
    },
  };
}
