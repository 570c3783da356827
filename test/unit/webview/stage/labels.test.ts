import fc from "fast-check";
import { expect, test } from "vitest";
import { contains } from "../../../../webview/stage/geometry/plane";
import { Occupancy, overlaps, placeLabels } from "../../../../webview/stage/labels/placement";
import { shorten } from "../../../../webview/stage/labels/text";
import { line } from "../../../../webview/stage/shapes";

const RECT = { x: 0, y: 0, width: 300, height: 200 };
const request = (x: number, y: number, more = {}) =>
  ({
    key: `${x} ${y}`,
    at: [x, y],
    clearance: 5,
    side: [0, 1],
    width: 50,
    height: 14,
    needed: false,
    ...more,
  }) as const;

test("labels never overlap each other or leave the pane", () => {
  const anywhere = fc.record({
    x: fc.nat(300),
    y: fc.nat(200),
    width: fc.integer({ min: 5, max: 140 }),
    needed: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(anywhere, { minLength: 1, maxLength: 20 }), (all) => {
      const requests = all.map(({ x, y, ...more }) => request(x, y, more));
      const boxes = placeLabels(requests, RECT, new Occupancy(RECT)).flatMap((placement) =>
        placement ? [placement.box] : [],
      );
      expect(boxes.length).toBeGreaterThan(0);
      boxes.forEach((box, i) => {
        expect(
          contains(RECT, [box.x, box.y]) && contains(RECT, [box.x + box.width, box.y + box.height]),
        ).toBe(true);
        expect(boxes.slice(0, i).some((other) => overlaps(box, other))).toBe(false);
      });
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a label steps clear of a line, and keeps an earlier place that is still free", () => {
  const occupancy = new Occupancy(RECT);
  occupancy.add(
    line(
      [
        [150, -1e6],
        [150, 1e6],
      ],
      {},
    ),
  );
  const [placement] = placeLabels([request(150, 100)], RECT, occupancy);
  expect(placement.box.x > 150 || placement.box.x + 50 < 150).toBe(true);
  expect(placeLabels([request(150, 100)], RECT, new Occupancy(RECT))[0].box.x).toBeCloseTo(125);
  expect(
    placeLabels([request(150, 100)], RECT, new Occupancy(RECT), [], new Map([["150 100", placement.choice]])),
  ).toEqual([placement]);
});

test("where there is no clear place, only a needed label is set", () => {
  const full = new Occupancy(RECT);
  full.addBox(RECT);
  const placements = placeLabels([request(50, 50), request(200, 50, { needed: true })], RECT, full);
  expect(placements.map(Boolean)).toEqual([false, true]);
});

test("a text is shortened by whole parts, and never into another number or word", () => {
  const to = (width: number, text: string) => shorten(text, width, ({ length }) => length);
  expect([15, 14, 8, 4].map((width) => to(width, "chain.link[100]"))).toEqual([
    "chain.link[100]",
    "link[100]",
    "[100]",
    "",
  ]);
  expect(to(16, "next: chain.link[100]")).toBe("next: link[100]");
  expect([11, 4].map((width) => to(width, "rms 1.57e−16"))).toEqual(["rms …", ""]);
  expect(to(7, "🙂".repeat(5000))).toBe("");
});

test("a label drops its second line before it is dropped, and keeps away from a thing that it does not name", () => {
  const low = { ...RECT, height: 24 };
  const tall = request(150, 12, { height: 28, brief: { width: 50, height: 14 } });
  expect(placeLabels([tall], low, new Occupancy(low))[0]).toMatchObject({
    isBrief: true,
    box: { height: 14 },
  });

  const ball = { at: [150, 122], clearance: 2 } as const;
  const place = (things) =>
    placeLabels([request(150, 100, { ofNode: true })], RECT, new Occupancy(RECT), [], undefined, things)[0];
  expect(place([]).box.y).toBeGreaterThan(100);
  expect(place([ball]).box.y).toBeLessThan(100);
});
