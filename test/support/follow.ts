// What a reader does in the editor when a lesson or a tutorial says so, and what they can then read.
import { expect } from "vitest";
import { numbersIn, type Step } from "./lesson-script";
import { readTexts } from "./text-faults.mjs";
import { button, said, showTab } from "./view.mjs";

/** Ten seconds. */
const AT_REST = "600";
/** A number there would be a coincidence. */
const NO_ANSWER =
  ".spoken, .heading, .chart-labels, .toolbar, .speed, .badge, [data-role*=scale], [data-role=keys]";

/** Waits until the view has what an action led to, or the numbers from before it could pass for the answer. */
async function shownAfter(view, cause: string, action: () => Promise<unknown>) {
  const arrival = await view.evaluateHandle((cause) => {
    const seen = { done: false };
    addEventListener("message", ({ data }) => (seen.done ||= data.snapshot?.cause === cause));
    return seen;
  }, cause);
  await action();
  await view.waitForFunction(({ done }) => done, arrival);
}

async function goTo(code, view, count: string) {
  await view.locator(".position").click();
  await view.locator(".go-to:focus-within").waitFor();
  await code.stopAfter(() => code.page.keyboard.type(`${count}\n`));
  await expect.poll(() => said(view, ".position b")).toBe(count);
}

async function play(code, view, moves: boolean) {
  if (moves) return code.press("F5").then(() => button(view, "Pause").waitFor());
  await view.locator(".speed").click();
  await view.getByText("max", { exact: true }).last().click();
  await code.step("F5");
}

export async function change(code, from: string, to: string, after = "{") {
  const text = await code.text();
  expect(text.slice(text.indexOf(after)).split(from).length - 1, `places that have ${from}`).toBe(1);
  await code.select(from, after);
  await code.evaluate(
    (vscode, to) =>
      vscode.window.activeTextEditor.edit((edit) =>
        edit.replace(vscode.window.activeTextEditor.selection, to),
      ),
    to,
  );
}

/** What can be read without scrolling or pointing: in the view, and in a warning that is open in the text. */
export async function onScreen({ page }, view): Promise<string> {
  const { texts } = await readTexts(view, NO_ANSWER);
  return [...texts, ...(await page.locator(".marker-widget .message").allInnerTexts())]
    .join(" ")
    .replace(/\s+/g, " ");
}

export async function take(code, view, step: Step, moves: boolean) {
  const { key, tab, click, rest, from, to, words, number } = step;
  if (key === "F5") await play(code, view, moves);
  else if (key === "F8") await code.press(key);
  else if (key) await shownAfter(view, "step", () => code.step(key));
  else if (tab) await showTab(view, tab);
  else if (click)
    await view.getByText(click, { exact: true }).filter({ visible: true }).first().click({ force: true });
  else if (step.goTo ?? rest) await goTo(code, view, step.goTo ?? AT_REST);
  else if (from) await shownAfter(view, "edit", () => change(code, from, to));
  else if (words) await expect.poll(() => onScreen(code, view)).toContain(words);
  else await expect.poll(async () => numbersIn(await onScreen(code, view))).toContain(number);
}
