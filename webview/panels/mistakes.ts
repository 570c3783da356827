import { MISTAKES, MISTAKE_NOTES, type Mistake } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { checkbox, setEnabled } from "../controls/toolkit";
import { html, setText, show } from "../dom";
import type { ViewData } from "../view-data";
import "./mistakes.css";

const INTRO = "Switch on a classic bug. The right result stays on the stage as a ghost.";
const IN_JOINT_FILE =
  "A joint file has no way to name a bug. To switch one on, first run Tautline: Convert to a Scene File.";

/** A switch for each classic bug. One that is on also says how to mend it. */
export function createMistakesTab({ send, listen }: ViewContext): Component {
  let scene: ViewData["scene"] | undefined;
  let chosen: readonly Mistake[] = [];
  const choose = (mistake: Mistake, on: boolean): void => {
    if (!scene) return;
    chosen = MISTAKES.filter((each) => (each === mistake ? on : chosen.includes(each)));
    const set = { mistakes: chosen.length > 0 ? chosen : null };
    send({ type: "edit", revision: scene.revision, edit: { type: "solver", set } });
  };
  const rows = MISTAKES.map((mistake) => {
    const { title, sentence, remedy, needs } = MISTAKE_NOTES[mistake];
    const box = checkbox(title, (on) => choose(mistake, on));
    box.element.setAttribute("aria-description", sentence);
    const more = html(
      "p",
      {},
      html("b", {}, "Fix: "),
      remedy,
      " ",
      html("span", { class: "muted" }, `It needs ${needs}.`),
    );
    const element = html(
      "li",
      {},
      box.element,
      html("div", {}, html("p", { class: "sentence" }, sentence), more),
    );
    return { mistake, box, more, element };
  });
  const intro = html("p", { class: "muted" });
  const showWritten = (): void => {
    if (!scene) return;
    chosen = scene.runs[0].solver.mistakes;
    const canSay = scene.format === "json";
    setText(intro, canSay ? INTRO : IN_JOINT_FILE);
    intro.classList.toggle("muted", canSay);
    for (const { mistake, box, more, element } of rows) {
      const on = chosen.includes(mistake);
      box.set(on);
      setEnabled(box.element, scene.editable && canSay);
      show(more, on);
      element.classList.toggle("on", on);
    }
  };
  // A tick that was refused must not stay.
  listen((message) => {
    if (message.type === "status" && message.status.notice?.tone === "problem") showWritten();
  });
  return {
    element: html("div", { class: "mistakes" }, intro, html("ul", {}, ...rows.map(({ element }) => element))),
    update(data) {
      if (data.scene === scene) return;
      scene = data.scene;
      showWritten();
    },
  };
}
