import { expect } from "vitest";

/** What an element of the view says, with its white space tidied. Undefined while it is not there. */
export async function said(view, selector) {
  const [text] = await view.locator(selector).allInnerTexts();
  return text?.replace(/\s+/g, " ").trim();
}

/** A particle's x and y, as the Particles tab prints them. */
export async function positionOf(view, id) {
  const cell = (axis) => said(view, `[data-row="${id}"] [data-column="${axis}"]`);
  return (await Promise.all(["x", "y"].map(cell))).map((text) => Number(text?.replace("−", "-")));
}

export const showTab = (view, name) => view.getByRole("tab", { name }).click();

export const button = (view, name) => view.getByRole("button", { name, exact: true });

export const expectMoment = (view, moment) => expect.poll(() => said(view, ".position")).toMatch(moment);

export const expectPosition = (view, id, position) =>
  expect.poll(() => positionOf(view, id)).toEqual(position);

/** The point of the window that is this far across and down an element. */
export async function pointIn(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + across * width, y + down * height];
}

/** Moves the pointer to the right of a node, and reads a coordinate. Poll it: during play the camera moves too. */
export async function pullRight({ page }, node, axis) {
  const [x, y] = await pointIn(node);
  await page.mouse.move(x + 40, y, { steps: 2 });
  return Number(await node.getAttribute(`data-${axis}`));
}

export async function pick(view, list, name) {
  await view.getByRole("combobox", { name: list }).click();
  await view.getByRole("option", { name, exact: true }).click();
}

/** Opens the dialog for a picture, and chooses in it. */
export async function askForPicture(view, what, format = "SVG") {
  await button(view, "Export").click();
  await view.getByRole("menuitem", { name: "Picture" }).click();
  await pick(view, "What", what);
  await view.getByRole("radio", { name: format }).click();
}

export async function exportPicture(view, what, format) {
  await askForPicture(view, what, format);
  await button(view, "Save").click();
}
