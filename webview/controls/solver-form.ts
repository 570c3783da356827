import { ORDERS, type SceneInfo, type SolverSettings } from "../../src/protocol";
import { html } from "../dom";
import { LISTED, orderName } from "../names";
import { numberField, problemLine } from "./number-field";
import { COUNT, type NumberRule } from "./number-rule";
import { dropdown, type Field } from "./toolkit";

const OMEGA: NumberRule = { whole: false, least: 0, step: 0.1 };

/** Fields for a solver's settings. Each change is passed on by itself, under its key in a scene. */
export function solverForm(
  solver: SolverSettings,
  moving: boolean,
  methods: SceneInfo["methods"],
  onChange: (set: Record<string, unknown>) => void,
): Field<SolverSettings> {
  const problem = problemLine();
  const count = (label: string, key: string, rule: NumberRule): Field<number> =>
    numberField(label, rule, problem, (value) => onChange({ [key]: value }));
  const choice = (label: string, key: string, values: readonly string[]): Field<string> => {
    const field = dropdown(
      label,
      values.map((value) => ({ value, text: value })),
      (value) => value !== LISTED && onChange({ [key]: value }),
    );
    const caption = html("span", { "aria-hidden": true }, label);
    return { ...field, element: html("div", { class: "labelled" }, caption, field.element) };
  };
  const passes = count("Passes", "passes", COUNT);
  const substeps = count("Substeps", "substeps", COUNT);
  const omega = count("Omega", "omega", OMEGA);
  const order = choice("Order", "order", orderName(solver) === LISTED ? [LISTED, ...ORDERS] : ORDERS);
  const method = choice(
    "Method",
    "method",
    methods.map(({ name }) => name),
  );

  const element = html(
    "div",
    { class: "solver-form" },
    html("div", { class: "form-row" }, passes.element, moving && substeps.element, omega.element),
    html("div", { class: "form-row" }, order.element, method.element),
    problem,
  );
  const set = (settings: SolverSettings): void => {
    // An answer to an earlier change must not undo what is being typed.
    const follow = (field: Field<number>, value: number): void => {
      if (!field.element.contains(document.activeElement)) field.set(value);
    };
    follow(passes, settings.passes);
    follow(substeps, settings.substeps);
    follow(omega, settings.omega);
    order.set(orderName(settings));
    method.set(settings.method);
  };
  set(solver);
  return { element, set };
}
