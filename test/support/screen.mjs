// What the workbench shows of a debug session, read from its page as a user would read it.
import { expect } from "vitest";
import { said } from "./view.mjs";

const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** The text of each line of the editor that has a decoration of this class, in or beside it. */
export function linesWith(code, selector) {
  return code.page.evaluate((selector) => {
    const topOf = (element) => Math.round(element.getBoundingClientRect().top);
    const tops = [...document.querySelectorAll(`.editor-instance ${selector}`)].map(topOf);
    return [...document.querySelectorAll(".editor-instance .view-lines .view-line")]
      .filter((line) => tops.includes(topOf(line)))
      .sort((a, b) => topOf(a) - topOf(b))
      .map((line) => line.textContent.replace(/[\s\p{Co}\p{Cf}]+/gu, " ").trim());
  }, selector);
}

export const yellowLines = (code) => linesWith(code, ".view-overlays .debug-top-stack-frame-line");

export const callStack = async (code) =>
  (await code.page.locator(".debug-call-stack .stack-frame .label").allInnerTexts()).map(tidy);

export const variables = async (code) => tidy(await code.page.locator(".debug-variables").innerText());

/** What stands after the ends of lines, from the top down. */
export function inlineValues(code) {
  return code.page.evaluate(() =>
    [...document.querySelectorAll('.editor-instance .view-line [class*="TextEditorDecorationType"]')]
      .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
      .map((span) => getComputedStyle(span, "::after").content)
      .filter((content) => content !== "none")
      .map((content) => JSON.parse(content)),
  );
}

/** Waits until the yellow line, Call Stack, Variables and the view all say that this rod is next. */
export async function expectNext(code, { id, ends: [a, b], dist }) {
  const view = await code.view();
  await expect
    .poll(async () => ({
      yellow: await yellowLines(code),
      stack: (await callStack(code))[0],
      variables: await variables(code),
      view: await said(view, ".derivation-head .id"),
    }))
    .toEqual({
      yellow: [expect.stringContaining(`"a": "${a}", "b": "${b}"`)],
      stack: `${id}: rod ${a} – ${b}`,
      variables: expect.stringContaining(` dist = ${dist} `),
      view: id,
    });
}

/** Each breakpoint as `file:line condition`, with lines from 1, or as `id condition`. */
export function breakpoints(code) {
  return code.evaluate((vscode) =>
    vscode.debug.breakpoints
      .map(({ location, functionName, condition = "", logMessage = "" }) => {
        const place =
          functionName ?? `${location.uri.path.split("/").at(-1)}:${location.range.start.line + 1}`;
        return `${place} ${condition}${logMessage}`.trim();
      })
      .sort(),
  );
}

/** Sets a breakpoint on the first line of the active text that holds `on`. */
export function setBreakpoint(code, on, options = {}) {
  return code.evaluate(
    (vscode, { on, condition, hitCondition, logMessage }) => {
      const { document } = vscode.window.activeTextEditor;
      const start = document.positionAt(document.getText().indexOf(on)).with({ character: 0 });
      const location = new vscode.Location(document.uri, start);
      vscode.debug.addBreakpoints([
        new vscode.SourceBreakpoint(location, true, condition, hitCondition, logMessage),
      ]);
    },
    { on, ...options },
  );
}

export const tabLabels = (code) =>
  code.evaluate((vscode) =>
    vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label)),
  );
