import type { Vec3 } from "../../src/math/vec3";
import type { Topology } from "../../src/protocol";
import { html, show } from "../dom";
import { numberField, problemLine } from "./number-field";
import { stepFor } from "./number-rule";
import { checkbox, type Field } from "./toolkit";

/** A scene this large is taken to be in pixels. */
const PIXEL_SIZE = 100;

/** The Earth's, down the screen. */
export function usualGravity({ yDown, size }: Topology): Vec3 {
  return [0, (yDown ? 1 : -1) * (size >= PIXEL_SIZE ? 980 : 9.81), 0];
}

/** Whether the scene moves, and its gravity. `onChange` gets null for a still solve. */
export function gravityForm(start: Topology, onChange: (to: Vec3 | null) => void): Field<Topology> {
  let gravity = usualGravity(start);
  const problem = problemLine();
  const moves = checkbox("Move under gravity", (on) => onChange(on ? gravity : null));
  moves.element.title = 'When off, the scene has no "world": no time, only passes (solver iterations).';
  const rule = { whole: false, least: -Infinity, step: stepFor(start.world?.gravity[1] || gravity[1]) };
  const parts = [..."xyz"].slice(0, start.dimension).map((name, axis) =>
    numberField(`Gravity ${name}`, rule, problem, (value) => {
      const [x, y, z] = gravity.with(axis, value);
      onChange((gravity = [x, y, z]));
    }),
  );
  const row = html("div", { class: "form-row" }, ...parts.map(({ element }) => element));
  const set = ({ world }: Topology): void => {
    gravity = world?.gravity ?? gravity;
    moves.set(world !== null);
    show(row, world !== null);
    parts.forEach((part, axis) => part.follow(gravity[axis]));
  };
  set(start);
  return { element: html("div", { class: "gravity-form" }, moves.element, row, problem), set };
}
