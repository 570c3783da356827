// The library steps by frames and passes. This is the guards' only way into the solver, to step by work items.
import { readScene } from "../../../src/compile/read-scene";
import { KINDS } from "../../../src/constraints/registry";
import { readAll } from "../../../src/library/read-state";
import { inspectNext } from "../../../src/session/snapshot/inspection";
import { CONTACT_STRIDE, TOUCHING, shownContacts } from "../../../src/solver/contacts/shown";
import { ORIGIN, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { METHODS as ALL_METHODS } from "../../../src/solver/methods/registry";
import { Solver } from "../../../src/solver/solver";
import { describePlace } from "../../../src/timeline/describe-fault";

export { MISTAKES, ORDERS } from "../../../src/model/choices";

export const METHODS = ALL_METHODS.map(({ name }) => name);

const labelOf = ({ name, between }) => `${name} between ${between}`;
export const KIND_LABELS = KINDS.map(labelOf);

/** Whether a scene's method takes it. */
export const isTaken = (text: string) =>
  !readScene(text).diagnostics.some(({ message }) => /does not take|needs a "world"/.test(message));

export function openStepper(text: string, format: "json" | "pwe", files: Record<string, string>) {
  const { scene, diagnostics } = readScene(text, { format, files: new Map(Object.entries(files)) });
  if (!scene) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  const { model } = scene;
  const solver = new Solver(model);
  return {
    kinds: Array.from(model.constraints.kind, (kind) => labelOf(KINDS[kind])),
    /** Does one work item. False if that many frames, or passes of a still solve, are done already. */
    step: (ticks: number) =>
      solver.advance(model.world ? startOfFrame(ticks) : startOfPass(ORIGIN, ticks), Infinity, () => true) ===
      "stopped",
    /** The work that is next, in a user's words. */
    where() {
      const { nextConstraint, nextContact } = solver;
      const constraint = nextConstraint >= 0 && model.constraints.names.at(nextConstraint);
      const contact = nextContact >= 0 && `contact ${nextContact + 1}`;
      return [describePlace(solver), constraint, contact].filter(Boolean).join(", ");
    },
    /** What the library's `state()` gives. */
    state: () => readAll(solver),
    /** As the view gets them: each one's two sides, point, normal, depth and λ. */
    /** As they were recorded: with no id, and between substeps only those that touch, with no λ. */
    contacts() {
      const [shown, { count, lambda }] = [shownContacts(solver), solver.contacts];
      return Array.from({ length: shown.length / CONTACT_STRIDE }, (_, place) => {
        const numbers = [...shown.subarray(CONTACT_STRIDE * place).subarray(0, 9)];
        if (count > 0) return [...numbers, lambda[place]];
        return numbers[8] < -TOUCHING * solver.model.size ? [] : [...numbers, 0];
      }).flat();
    },
    /** What the view says of the work that is next. */
    shown() {
      const {
        constraint = -1,
        note = "",
        terms = [],
        moves = [],
        velocityChanges = [],
      } = inspectNext(solver) ?? {};
      const plain = (value) => (value.length === 1 ? value[0] : [...value]);
      return {
        constraint,
        note,
        terms: terms.map(({ name, value, formula }) => ({ name, value: plain(value), formula })),
        nodes: [...moves, ...velocityChanges].map(({ node }) => node),
      };
    },
  };
}
