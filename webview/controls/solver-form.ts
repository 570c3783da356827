import { ORDERS, type SceneInfo, type SolverSettings, type Topology } from "../../src/protocol";
import { html, setText, show } from "../dom";
import { LISTED, orderName, ordersContacts } from "../names";
import { methodFields } from "./method-fields";
import { numberField, problemLine } from "./number-field";
import { COUNT, type NumberRule } from "./number-rule";
import { dropdown, type Field } from "./toolkit";

const OMEGA: NumberRule = { whole: false, least: 0, step: 0.1 };

/** Fields for a solver's settings. Each change is passed on by itself, under its key in a scene. Null removes a key. */
export function solverForm(
  { solver, world, surfaces }: Topology,
  methods: SceneInfo["methods"],
  onChange: (set: Record<string, unknown>) => void,
): Field<SolverSettings> {
  const [problem, moving] = [problemLine(), world !== null];
  const count = (label: string, key: string, rule: NumberRule): Field<number> =>
    numberField(label, rule, problem, (value) => onChange({ [key]: value }));
  const choice = (
    label: string,
    values: readonly string[],
    onChoose: (value: string) => void,
  ): Field<string> => {
    const field = dropdown(
      label,
      values.map((value) => ({ value, text: value })),
      (value) => value !== LISTED && onChoose(value),
    );
    const caption = html("span", { "aria-hidden": true }, label);
    return { ...field, element: html("div", { class: "labelled" }, caption, field.element) };
  };
  const passes = count("Passes", "passes", COUNT);
  passes.element.title = "Solver iterations";
  const substeps = count("Substeps", "substeps", COUNT);
  const omega = count("Omega", "omega", OMEGA);
  const order = choice("Order", orderName(solver) === LISTED ? [LISTED, ...ORDERS] : ORDERS, (value) =>
    onChange({ order: value }),
  );
  const contactOrder = choice("Contact order", ["last", "first"], (value) =>
    onChange({ contactOrder: value }),
  );
  const contactRow = html("div", { class: "form-row" }, contactOrder.element);
  let contactsFirst = false;
  const own = methodFields(methods, moving, problem, onChange);
  const note = html("p", { class: "form-note muted", role: "status" });
  const method = choice(
    "Method",
    methods.map(({ name }) => name),
    (name) => {
      const refused = [
        ...own.choose(name),
        ...(contactsFirst && !ordersContacts(methods, name) ? ["contactOrder"] : []),
      ];
      setText(note, refused.map((key) => `Removed "${key}", which ${name} does not take.`).join(" "));
      onChange({ method: name, ...Object.fromEntries(refused.map((key) => [key, null])) });
    },
  );

  const element = html(
    "div",
    { class: "solver-form" },
    html("div", { class: "form-row" }, passes.element, moving && substeps.element, omega.element),
    html("div", { class: "form-row" }, order.element, method.element),
    contactRow,
    own.element,
    note,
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
    contactsFirst = settings.contactsFirst === true;
    contactOrder.set(contactsFirst ? "first" : "last");
    show(contactRow, surfaces !== null && ordersContacts(methods, settings.method));
    if (settings.method !== own.method()) setText(note, "");
    own.set(settings);
  };
  set(solver);
  return { element, set };
}
