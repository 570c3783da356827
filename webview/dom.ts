export type Child = Node | string | null | false;
export type Attributes = Readonly<Record<string, string | number | boolean | null | undefined>>;

/** Makes an element. A string child is always text, so an id or a title can never become markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/** Null and undefined remove the attribute. Writing what is already there would still restyle the page. */
export function setAttribute(element: Element, name: string, value: Attributes[string]): void {
  if (value == null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function show(element: Element, shown: boolean): void {
  element.toggleAttribute("hidden", !shown);
}

/** A codicon, by its name. */
export function icon(name: string): HTMLElement {
  return html("span", { class: `codicon codicon-${name}`, "aria-hidden": true });
}

/** Text that only a screen reader gets. */
export function spoken(text: string): HTMLElement {
  return html("span", { class: "spoken" }, text);
}

let lastId = 0;

export function uniqueId(): string {
  return `tl-${++lastId}`;
}

/**
 * For the click of a control that changes or goes away: the rest of a double click would land on whatever has
 * taken its place, and is swallowed.
 */
export function ignoreRestOfClick(): void {
  const listening = new AbortController();
  const swallow = (event: MouseEvent): void => {
    if (event.detail < 2) return listening.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ["mousedown", "click", "dblclick"] as const)
    addEventListener(type, swallow, { capture: true, signal: listening.signal });
}
