import type { Component } from "../component";
import { html, setText, show } from "../dom";
import "./heading.css";

/** The scene's title, its description or a game's engine, and its question. A long one scrolls. */
export function createHeading(): Component {
  const title = html("h1", { class: "scene-title" });
  const description = html("span", { class: "description muted" });
  const question = html("p", { class: "question" });
  return {
    element: html("header", { class: "heading" }, html("div", {}, title, " ", description), question),
    update({ scene, topology }) {
      setText(title, topology.title || scene.fileName);
      const { engine } = topology;
      const ofGame = engine && `${engine.title}${engine.wholeFrames ? ", stepped by whole frames" : ""}.`;
      setText(description, [scene.description, ofGame].filter(Boolean).join(" "));
      setText(question, scene.question);
      show(question, scene.question !== "");
    },
  };
}
