import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, said, showTab } from "../support/view.mjs";

const CHAIN = `{
  // Mine.
  "solver": { "passes": 2 },
  "world": { "drag": 2 },
  "builders": [{ "type": "chain", "id": "chain", "from": [0, 0], "to": [0, -1], "links": 10, "endMass": 20 }]
}`;

async function explain(code, scene) {
  await code.openScene(scene);
  await code.command("tautline.explain");
  return code.view();
}

const upToDate = (view) => view.locator(".explain-strip").waitFor({ state: "hidden" });
const unfold = (view, name) => view.locator(`[data-fold="${name}"] summary`).click();
const first = (view, name) => view.getByRole("button", { name }).first();

/** Whether all of an element lies within the panel, as it is scrolled now. */
const inSight = (locator) =>
  locator.evaluate((element) => {
    const [own, panel] = [element, element.closest(".tab-panel")].map((each) => each.getBoundingClientRect());
    return (
      own.height > 0 && own.top >= panel.top - 1 && own.bottom <= Math.min(panel.bottom, innerHeight) + 1
    );
  });

test("explains a chain, previews a fix, applies it by keyboard, keeps it, and undoes it", async ({
  code,
}) => {
  await code.openScene(CHAIN);
  const view = await code.openView();
  await showTab(view, "Explain");
  await expect.poll(() => said(view, ".explain-summary")).toMatch(/^chain\.link\[\d\] is .* at rest/);
  expect(await said(view, ".explain-answer .cause")).toMatch(
    /^Mass ratio\. chain\[10\] is 20 times as heavy/,
  );
  await expect.poll(() => view.locator(".stage-root").textContent()).toContain("at rest");

  const peak = view.locator(".explain-summary .link");
  await peak.click();
  await expectMoment(view, new RegExp(`^${await peak.innerText()}\\D`));
  await unfold(view, "figures");
  expect(await said(view, '[data-share="geometry"] b')).toBe("1");

  await unfold(view, "fixes");
  const fix = view.locator(".fix", { hasText: /Fix \d+: 2 substeps of 1 pass/ });
  expect(await fix.locator(".fix-code").innerText()).toContain("dt / 2");
  const [, before, after] = /from (\S+%) to (\S+%)/.exec(await fix.locator(".fix-outcome").innerText());
  await button(view, "Apply: 2 substeps of 1 pass").focus();
  await expect.poll(() => view.locator(".stage-root").textContent()).toContain("with the fix");
  await code.press("Enter");
  const fixed = CHAIN.replace('"passes": 2', '"passes": 1, "substeps": 2');
  await expect.poll(() => code.text()).toBe(fixed);
  await expect.poll(() => said(view, ".explain-summary")).toContain(after);
  expect(await said(view, ".explain-applied")).toMatch(new RegExp(`at rest ${before} → to ${after}`));
  expect(await inSight(view.locator(".explain-applied"))).toBe(true);

  const expectation = await said(view, ".explain-expect code");
  await button(view, "Add expectation").click();
  await expect.poll(() => code.text()).toContain(`"expect": ["${expectation}"]`);
  await expect.poll(() => said(view, ".explain-expect")).toBe(`The scene expects ${expectation}`);
  await upToDate(view);

  await code.command("tautline.undo");
  await expect.poll(() => code.text()).toBe(fixed);
  await code.command("tautline.undo");
  await expect.poll(() => code.text()).toBe(CHAIN);
  await view.locator(".explain-applied").waitFor({ state: "hidden" });
  await view.locator(".tab-panel:visible").evaluate((panel) => panel.scrollTo(0, 1e4));
  await expect.poll(() => said(view, ".explain-status")).toMatch(/^Out of date/);
  expect(await inSight(view.locator(".explain-status"))).toBe(true);
});

test("on a laptop the answer is in sight, for a compared run and a target too", async ({ code }) => {
  const size = code.page.viewportSize();
  await code.page.setViewportSize({ width: 1366, height: 768 });
  try {
    const compare = [{ title: "Heavier", set: { chain: { endMass: 200 } } }];
    const view = await explain(code, CHAIN.replace("{", `{ "compare": ${JSON.stringify(compare)},`));
    await code.setViewWidth(400);
    const expectAnswerInSight = async () => {
      for (const part of [
        view.locator(".explain-summary"),
        view.locator(".cause").first(),
        view.locator(".fix-actions").first(),
      ])
        await expect.poll(() => inSight(part)).toBe(true);
    };
    await expectAnswerInSight();

    await view.locator(".explain-runs vscode-dropdown").click();
    await view.getByRole("option", { name: "Heavier" }).click();
    await expect.poll(() => said(view, ".cause")).toContain("200 times as heavy");
    const target = view.getByRole("textbox", { name: "Max strain" });
    await target.fill("a bit");
    await code.press("Enter");
    await expect.poll(() => said(view, ".explain .form-problem")).toContain("such as 1%");
    await target.fill("0.02");
    await code.press("Enter");
    await expect.poll(() => said(view, ".explain-target")).toContain("2%");
    await expectAnswerInSight();
  } finally {
    await code.page.setViewportSize(size);
  }
});

test("one click runs a fix beside the scene, and a sweep of a range or the orders marks the present value", async ({
  code,
}) => {
  const view = await explain(code, CHAIN);
  await first(view, /^Run beside/).click();
  await view.locator('[data-particle="chain[10]"][data-run="1"]').waitFor({ state: "attached" });
  await expectMoment(view, /^frame [1-9]\d/);
  await button(view, "Pause").click();
  const depth = async (run) =>
    -(await view.locator(`[data-particle="chain[10]"][data-run="${run}"]`).getAttribute("data-y"));
  expect((await depth(1)) - 1).toBeLessThan(((await depth(0)) - 1) / 5);
  await first(view, /^Stop comparing/).click();
  await view.locator('[data-run="1"]').first().waitFor({ state: "detached" });
  expect(await code.text()).toBe(CHAIN);

  await showTab(view, "Explain");
  await unfold(view, "sweep");
  await view.locator('[data-parameter="passes"]').click();
  await expect.poll(() => view.locator(".sweep").textContent()).toContain("now");
  await view.getByRole("textbox", { name: "Range" }).fill("3..5");
  await code.press("Enter");
  await expect
    .poll(() => view.locator(".live-region").textContent())
    .toMatch(/passes\. 2: \S+ 3: \S+ 4: \S+ 5: \S+%\s*$/);
  await view.locator('[data-parameter="order"]').click();
  await expect.poll(() => said(view, ".sweep-bars")).toMatch(/^Strain at rest input \(now\) [\d.]+% reverse/);
});

test("a door is not measured as a thing that hangs", async ({ code }) => {
  await code.openCopy("examples/door.scene.json");
  await code.command("tautline.explain");
  const view = await code.view();
  await expect.poll(() => said(view, '[data-fold="figures"]')).toContain("Peak strain");
  expect(await said(view, ".explain")).not.toMatch(/hangs|stretch|chain/i);
});

test("a long explanation shows its progress, leaves the view responsive, and can be cancelled", async ({
  code,
}) => {
  const view = await explain(code, CHAIN.replace('"links": 10', '"links": 5000'));
  await expect.poll(() => said(view, ".explain-status")).toMatch(/^(Running|Settling)/);
  await button(view, "Step pass").click();
  await expectMoment(view, /pass 1\/2/);
  await button(view, "Cancel").click();
  await expect.poll(() => said(view, ".explain-status")).toBe("Cancelled.");
});

test("the verdict is on show while the remedies are run", async ({ code }) => {
  const view = await explain(code, CHAIN.replace('"links": 10', '"links": 600'));
  await expect.poll(() => said(view, ".explain-found")).toContain("chain.link[");
  await button(view, "Cancel").click();
  await view.locator(".explain-found").waitFor({ state: "detached" });
});
