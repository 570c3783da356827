import type { SceneInfo, SolverSettings } from "../../src/protocol";
import { fill, html, setText } from "../dom";
import { numberField } from "./number-field";
import { parseNumber, ruleText, stepFor, type NumberRule } from "./number-rule";
import { textField, type Field } from "./toolkit";

type Methods = SceneInfo["methods"];
type Setting = NonNullable<Methods[number]["settings"]>[string];
type Value = SolverSettings["settings"][string];

export interface MethodFields extends Field<SolverSettings> {
  method(): string;
  /** Shows another method's fields. Returns the keys that are set, and that it refuses. */
  choose(name: string): string[];
}

/** A field for each of the chosen method's own keys, two to a row. */
export function methodFields(
  methods: Methods,
  moving: boolean,
  problem: HTMLElement,
  onChange: (set: Record<string, unknown>) => void,
): MethodFields {
  const element = html("div", { class: "method-fields" });
  const settingsOf = (name: string): Record<string, Setting | undefined> =>
    methods.find((one) => one.name === name)?.settings ?? {};
  let [method, written] = ["", {} as Record<string, Value>];
  let fields: { key: string; usual: number; field: Field<Value> }[] = [];

  const show = (name: string): void => {
    if (name !== method) {
      fields = Object.entries(settingsOf((method = name))).flatMap(([key, setting]) => {
        if (!setting || (setting.needsWorld && !moving)) return [];
        const field = settingField(key, setting, problem, (value) =>
          onChange({ [key]: (written[key] = value) }),
        );
        field.element.title = setting.help;
        return [{ key, usual: setting.default, field }];
      });
      const all = fields.map(({ field }) => field.element);
      const firsts = [...all.keys()].filter((place) => place % 2 === 0);
      fill(
        element,
        ...firsts.map((place) => html("div", { class: "form-row" }, ...all.slice(place, place + 2))),
      );
    }
    // An answer to an earlier change must not undo what is being typed.
    for (const { key, usual, field } of fields)
      if (!field.element.contains(document.activeElement)) field.set(written[key] ?? usual);
  };
  return {
    element,
    method: () => method,
    set(solver) {
      written = { ...solver.settings };
      show(solver.method);
    },
    choose(name) {
      const refused = Object.keys(written).filter(
        (key) => settingsOf(method)[key]?.exclusive && !settingsOf(name)[key],
      );
      written = Object.fromEntries(Object.entries(written).filter(([key]) => !refused.includes(key)));
      show(name);
      return refused;
    },
  };
}

function settingField(
  key: string,
  { least, most, whole = false, words, default: usual }: Setting,
  problem: HTMLElement,
  onCommit: (value: Value) => void,
): Field<Value> {
  const label = key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const rule: NumberRule = { whole, least, most, step: whole ? 1 : stepFor(usual) };
  if (!words) {
    const field = numberField(label, rule, problem, onCommit);
    return { element: field.element, set: (value) => field.set(Number(value)) };
  }
  const field = textField(label, (text) => {
    const value = words.find((word) => word === text.trim().toLowerCase()) ?? parseNumber(text, rule);
    setText(problem, value === null ? `${label} must be ${words.join(" or ")}, or ${ruleText(rule)}.` : "");
    if (value !== null) onCommit(value);
  });
  return { element: field.element, set: (value) => field.set(String(value)) };
}
