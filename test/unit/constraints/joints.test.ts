import { describe, expect, it } from "vitest";
import { diagnosticsOf, expectNear, pin, positionOf, measurementOf, run } from "../solver/support";

const joined = (keys, position = [3, 4], more = {}) => ({
  particles: [pin([0, 0]), { position }],
  constraints: [{ a: 0, b: 1, ...keys }],
  ...more,
});

describe("joints between particles", () => {
  it.each(["ball", "point", "spherical", "hinge", "revolute", "weld", "fixed"])(
    "%s closes its stiffness's share of the gap",
    (type) => {
      const solver = run(joined({ type, anchorA: [1, 1], anchorB: [1, 1], stiffness: 0.5 }), 1);
      expect(positionOf(solver, 1)).toEqual([1.5, 2, 0]);
      expect(measurementOf(solver).error).toBe(2.5);
    },
  );

  it.each([
    [undefined, [3.5, 3.5]],
    [
      [0, Math.SQRT2],
      [1, 1],
    ],
    [
      [5 * Math.SQRT2, 9],
      [5, 5],
    ],
  ])("a slider with the limit %j ends at %j", (limit, position) => {
    expectNear(positionOf(run(joined({ type: "slider", axis: [2, 2], limit }), 1), 1), position);
  });

  it("slides down a tilted rail at g sin θ", () => {
    const solver = run(
      joined({ type: "slider", axis: [4, -3] }, [0, 0], { world: { gravity: [0, -10] } }),
      60,
    );
    const travel = (6 * 61) / 120;
    expectNear(positionOf(solver, 1), [0.8 * travel, -0.6 * travel]);
  });

  it.each([{ passes: 1 }, { passes: 9, substeps: 3 }])(
    "gives by compliance times the load with %j",
    (solver) => {
      const world = { gravity: [6, -8], drag: 10 };
      expectNear(
        positionOf(run(joined({ type: "ball", compliance: 0.01 }, [0, 0], { solver, world }), 400), 1),
        [0.06, -0.08],
      );
      const rail = joined({ type: "slider", limit: [-1, 1], compliance: 0.01 }, [0, 0], { solver, world });
      expectNear(positionOf(run(rail, 600), 1), [1.06, -0.08]);
    },
  );

  it.each([
    [{ type: "slider", axis: [0, 0] }, "error", "[0,0]"],
    [{ type: "slider", limit: [2, 1] }, "error", "[2,1]"],
    [{ type: "hinge", limit: [0, 90] }, "warning", "[0,90]"],
  ])("objects to %j", (keys, severity, marked) => {
    expect(diagnosticsOf(joined(keys))).toMatchObject([{ severity, marked }]);
  });
});

describe("refusals", () => {
  const NEVER = ["twist", "universal", "gear", "rack", "pulley", "motor"];

  it.each(["cone", ...NEVER])("name a %s on particles, and say why", (type) => {
    const [{ severity, marked, message }] = diagnosticsOf(joined({ type }));
    expect([severity, marked]).toEqual(["error", `"${type}"`]);
    expect(message).toMatch(new RegExp(`${type}.*particles have no rotation`));
    if (type === "pulley") expect(message).toMatch(/rope over a post.*collisions/);
  });

  it.each(NEVER)("refuse a %s on bodies without blaming particles", (type) => {
    const bodies = [{ position: [0, 0, 0] }, { position: [2, 0, 0] }];
    const [{ message }] = diagnosticsOf({ bodies, constraints: [{ type, a: "B0", b: "B1" }] });
    expect(message).toMatch(new RegExp(`${type}.*does not solve`));
  });
});
