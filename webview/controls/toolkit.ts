// The only file that knows the UI toolkit, which is no longer maintained and may have to be replaced.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
  type Button,
  type Checkbox,
  type Dropdown,
  type Option,
  type TextField,
} from "@vscode/webview-ui-toolkit";
import { fill, html, icon, setAttribute, spoken } from "../dom";

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextField(),
);

export interface ButtonFace {
  /** The accessible name. */
  readonly label: string;
  /** A codicon's name. */
  readonly icon?: string;
  /** What is printed, if not the whole label. Empty for an icon alone. */
  readonly text?: string;
  readonly tooltip?: string;
}

const LOOKS = ["primary", "secondary", "quiet"] as const;
type Look = (typeof LOOKS)[number];

export interface ButtonOptions extends ButtonFace {
  readonly look?: Look;
  onClick(): void;
}

export function button(options: ButtonOptions): HTMLElement {
  const element = document.createElement("vscode-button") as Button;
  setLook(element, options.look ?? "secondary");
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") options.onClick();
  });
  setFace(element, options);
  return element;
}

export function setLook(element: HTMLElement, look: Look): void {
  for (const each of LOOKS) element.classList.toggle(each, each === look);
  (element as Button).appearance = look === "primary" ? "primary" : "secondary";
}

export function iconButton(name: string, label: string, onClick: () => void, tooltip?: string): HTMLElement {
  return button({ icon: name, label, text: "", look: "quiet", tooltip, onClick });
}

export function setFace(element: HTMLElement, face: ButtonFace): void {
  const { label, text = label } = face;
  setAttribute(element, "title", face.tooltip ?? (text === label ? null : label));
  element.classList.toggle("icon-only", text === "");
  const printed = text !== "" && html("span", { class: "text", "aria-hidden": text !== label || null }, text);
  const name = text !== label && spoken(label);
  fill(element, html("div", { class: "face" }, face.icon ? icon(face.icon) : null, printed, name));
}

/** A button that has the focus only looks disabled: losing the focus would strand a keyboard user. */
export function setEnabled(element: HTMLElement, enabled: boolean): void {
  setAttribute(element, "aria-disabled", !enabled || null);
  element.toggleAttribute("disabled", !enabled && document.activeElement !== element);
}

/** A control that shows a value. Setting it never calls back. */
export interface Field<Value> {
  readonly element: HTMLElement;
  set(value: Value): void;
}

export interface Choice<Value> {
  readonly value: Value;
  readonly text: string;
}

export function dropdown<Value extends string>(
  label: string,
  choices: readonly Choice<Value>[],
  onChange: (value: Value) => void,
): Field<Value> {
  const element = document.createElement("vscode-dropdown") as Dropdown;
  element.setAttribute("aria-label", label);
  const options = choices.map(({ value, text }) => {
    const option = document.createElement("vscode-option") as Option;
    option.setAttribute("value", value);
    option.textContent = text;
    return option;
  });
  element.append(...options);
  let shown: Value | undefined;
  // The toolkit takes Escape as a choice of the option that the arrows have reached.
  const giveUp = ({ key }: KeyboardEvent): void => {
    if (key === "Escape" && shown !== undefined) element.value = shown;
  };
  element.addEventListener("keydown", giveUp, { capture: true });
  element.addEventListener("change", () => {
    if (element.value !== shown) onChange((shown = element.value as Value));
  });
  return {
    element,
    set(value) {
      shown = value;
      // Until it is connected, a dropdown takes its value from its options' attributes.
      options.forEach((option, place) => option.toggleAttribute("selected", choices[place].value === value));
      element.value = value;
    },
  };
}

export function checkbox(label: string, onChange: (checked: boolean) => void): Field<boolean> {
  const element = document.createElement("vscode-checkbox") as Checkbox;
  element.textContent = label;
  let shown = false;
  element.addEventListener("change", () => {
    if (element.checked !== shown) onChange((shown = element.checked));
  });
  return {
    element,
    set(checked) {
      shown = checked;
      element.checked = checked;
    },
  };
}

export interface TextInput extends Field<string> {
  get(): string;
  /** Takes the focus, ready to be typed over. */
  select(): void;
}

/** Calls back on Enter, and when the focus leaves a changed text. Escape takes back what was typed. */
export function textField(label: string, onCommit: (text: string) => void): TextInput {
  const element = document.createElement("vscode-text-field") as TextField;
  element.textContent = label;
  let shown = "";
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") element.value = shown;
  });
  element.addEventListener("change", () => {
    if (element.value !== shown) onCommit((shown = element.value));
  });
  return {
    element,
    get: () => element.value,
    select() {
      element.focus();
      element.control.select();
    },
    set(text) {
      element.value = shown = text;
    },
  };
}
