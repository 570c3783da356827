import { expect } from "vitest";
import { until } from "./until.mjs";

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

/**
 * Plays, drags a pin to the right, which is `sign` along `axis`, and pauses. The camera gives way to a first swing,
 * so a press counts only if the pin stood still for it.
 */
export async function dragDuringPlay({ page: { mouse } }, view, id, axis = "x", sign = 1) {
  const pin = view.locator(`[data-particle="${id}"]`).first();
  await button(view, "Play").click();
  await button(view, "Pause").waitFor();
  const [x, y] = await until(async () => {
    const place = await pointIn(pin);
    await mouse.move(...place);
    await mouse.down();
    return String(await pointIn(pin)) === String(place) ? place : mouse.up();
  });
  await mouse.move(x + 80, y, { steps: 2 });
  await expect.poll(async () => sign * (await pin.getAttribute(`data-${axis}`))).toBeGreaterThan(0.05);
  await mouse.up();
  await button(view, "Pause").click();
  await button(view, "Play").waitFor();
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
