import { html, setAttribute } from "../dom";
import type { Choice, Field } from "./toolkit";

/** Lets the arrow keys, Home and End walk a row of buttons that is one stop for Tab. */
export function walkWithArrows(row: HTMLElement, press = true): void {
  row.addEventListener("keydown", (event) => {
    const buttons = [...row.querySelectorAll<HTMLElement>("button:not([hidden])")];
    const place = buttons.indexOf(event.target as HTMLElement);
    const target = { ArrowRight: place + 1, ArrowLeft: place - 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = buttons.at(target % buttons.length);
    next?.focus();
    if (press) next?.click();
  });
}

/** A small switch between a few words. */
export function segments<Value extends string>(
  label: string,
  choices: readonly Choice<Value>[],
  onChange: (value: Value) => void,
): Field<Value> {
  const buttons = choices.map(({ text }) => html("button", { role: "radio" }, text));
  const element = html("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...buttons);
  const set = (value: Value): void =>
    buttons.forEach((button, place) => {
      const chosen = choices[place].value === value;
      setAttribute(button, "aria-checked", chosen);
      setAttribute(button, "tabindex", chosen ? 0 : -1);
    });
  buttons.forEach((button, place) =>
    button.addEventListener("click", () => {
      set(choices[place].value);
      onChange(choices[place].value);
    }),
  );
  walkWithArrows(element);
  set(choices[0].value);
  return { element, set };
}
