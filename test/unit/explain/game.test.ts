import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER3 from "@dimforge/rapier3d-compat";
import Matter from "matter-js";
import * as planck from "planck";
import { describe, expect, it, onTestFinished } from "vitest";
import { explainGame } from "../../../src/explain/game/explain-game";
import { Session } from "../../../src/session/session";
import { inProcess, sourcesOf } from "../game/support";

const explained = (text, question) => explainGame(sourcesOf(text), inProcess(), question);
const titles = (list) => list.map(({ title }) => title);

const rapier = (library, dimension) => ({
  name: "RAPIER",
  library,
  imports: `import RAPIER from "@dimforge/rapier${dimension}d-compat";`,
  variable: "world",
  build: `const at = (x) => ({ x, y: 0, z: 0 });
    const world = new RAPIER.World(${dimension === 2 ? "{ x: 0, y: -10 }" : "{ x: 0, y: -10, z: 2 }"});
    let last = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicVelocityBased().setTranslation(-0.2, 0, 0).setLinvel(0.5, 0, 0));
    for (let i = 0; i < 3; i++) {
      const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0.4 * i + 0.2, 0, 0).setLinearDamping(2));
      world.createCollider(RAPIER.ColliderDesc.ball(0.15).setMass(i === 2 ? 60 : 0.3).setCollisionGroups(0), body);
      world.createImpulseJoint(RAPIER.JointData.${dimension === 2 ? "revolute" : "spherical"}(at(0.2), at(-0.2)), last, body, true);
      last = body;
    }`,
  step: "world.step();",
  gaps: (world) =>
    world.impulseJoints.getAll().map((joint) => {
      // Each anchor is 0.2 along its body's x axis.
      const [a, b] = [joint.body1(), joint.body2()].map((body, end) => {
        const [{ x, y, z = 0 }, q] = [body.translation(), body.rotation()];
        const axis =
          dimension === 2
            ? [Math.cos(q), Math.sin(q), 0]
            : [1 - 2 * (q.y ** 2 + q.z ** 2), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)];
        return [x, y, z].map((part, i) => part + (end ? -0.2 : 0.2) * axis[i]);
      });
      return Math.hypot(...a.map((part, i) => part - b[i]));
    }),
});

const GAMES = {
  "matter-js": {
    name: "Matter",
    library: Matter,
    imports: `import Matter from "matter-js";`,
    variable: "engine",
    build: `const engine = Matter.Engine.create();
      const beads = [1, 2, 3].map((i) =>
        Matter.Bodies.circle(40 * i, 0, 8, { density: i === 3 ? 0.06 : 0.001, collisionFilter: { group: -1 } }));
      const links = beads.map((bodyB, i) =>
        Matter.Constraint.create({ bodyA: beads[i - 1], pointA: { x: 0, y: 0 }, bodyB, stiffness: 0.6 }));
      Matter.Composite.add(engine.world, [...beads, ...links]);`,
    step: "Matter.Engine.update(engine, 1000 / 60);",
    gaps: (engine) =>
      engine.world.constraints.map((link) => Math.abs(Matter.Constraint.currentLength(link) - link.length)),
  },
  planck: {
    name: "planck",
    library: planck,
    imports: `import * as planck from "planck";`,
    variable: "world",
    build: `const world = new planck.World({ gravity: { x: 0, y: -10 } });
      let last = world.createBody();
      for (let i = 0; i < 3; i++) {
        const body = world.createDynamicBody({ position: { x: 0.4 * i + 0.2, y: 0 }, linearDamping: 1 });
        body.createFixture(new planck.Box(0.2, 0.05), { density: i === 2 ? 1000 : 5, filterGroupIndex: -1 });
        world.createJoint(new planck.RevoluteJoint({}, last, body, { x: 0.4 * i, y: 0 }));
        last = body;
      }`,
    step: "world.step(1 / 60, 8, 3);",
    gaps(world) {
      const gaps = [];
      for (let joint = world.getJointList(); joint; joint = joint.getNext())
        gaps.unshift(planck.Vec2.distance(joint.getAnchorA(), joint.getAnchorB()));
      return gaps;
    },
  },
  "Rapier 2D": rapier(RAPIER2, 2),
  "Rapier 3D": rapier(RAPIER3, 3),
};

function moduleOf({ name, imports, build, variable }, more = "") {
  const start =
    name === "RAPIER" ? "async function createWorld() { await RAPIER.init();" : "function createWorld() {";
  return `${imports}\nexport ${start}\n${build}\nreturn ${variable}; }\n${more}`;
}

/** The largest gap of the game's three joints in 600 frames, with a fix's code pasted where it says, and no Tautline. */
function largestGap({ name, library, build, variable, step, gaps }, code = "") {
  const [once, loop = step] = code.split("// In each frame, in place of the engine's step:");
  const frame = new Function(name, `${build}\n${once}\nreturn () => { ${loop}\nreturn ${variable}; };`)(
    library,
  );
  return Math.max(...Array.from({ length: 600 }, () => Math.max(...gaps(frame()).slice(0, 3))));
}

const ROPE = `
  const SPACING = 10;
  export const settings = { iterations: 1, gravity: 0.5 };
  export const createWorld = () => [0, 1, 2, 3, 4].map((i) => ({ now: [SPACING * i, 0], before: [SPACING * i, 0] }));
  export function step(beads, { iterations, gravity }) {
    for (const bead of beads.slice(1))
      [bead.now, bead.before] = [bead.now.map((x, i) => x + 0.95 * (x - bead.before[i]) + i * gravity), bead.now];
    for (let pass = 0; pass < iterations; pass++)
      beads.slice(1).forEach(({ now: b }, i) => {
        const a = beads[i].now;
        const excess = 1 - SPACING / Math.hypot(b[0] - a[0], b[1] - a[1]);
        for (const axis of [0, 1]) {
          const [gap, share] = [(b[axis] - a[axis]) * excess, i ? 0.5 : 0];
          [a[axis], b[axis]] = [a[axis] + gap * share, b[axis] - gap * (1 - share)];
        }
      });
  }
  export const describe = (beads) => ({
    particles: beads.map(({ now }, i) => ({ position: now, pinned: i === 0 })),
    constraints: beads.slice(1).map((_, i) => ({ a: i, b: i + 1, length: SPACING })),
  });`;
const KNOBS = "export const knobs = { iterations: [4, 16], gravity: [0.001] };";
const SOUND = ROPE.replace("iterations: 1", "iterations: 40");

describe("a fix, pasted into the game and run with no Tautline", () => {
  it.each(Object.entries(GAMES))("leaves the gap that was promised in %s", async (_, game) => {
    const { verdict, gap, causes, fixes } = await explained(moduleOf(game));
    const before = largestGap(game);
    expect([verdict, causes.map(({ code }) => code)]).toEqual([
      "trouble",
      expect.arrayContaining(["mass-ratio"]),
    ]);
    expect(gap.peak / before).toBeCloseTo(1, 2);
    expect(fixes[0].gap.peak).toBeLessThan(before / 3);
    expect(titles(fixes).join()).toMatch(/rope from the pin/);
    for (const fix of fixes) {
      expect(largestGap(game, fix.code) / fix.gap.peak, fix.title).toBeCloseTo(1, 2);
      expect(fix.gap.peak).toBeLessThan(before);
    }
  });

  it("does so for a soft rope in matter-js, and leaves a spring as it is", async () => {
    const { build, ...rest } = GAMES["matter-js"];
    const soft = build.replace("[1, 2, 3]", "[1, 2, 3, 4]").replace("0.6", "0.05").replace("0.06", "0.001");
    const spring = `Matter.Composite.add(engine.world, Matter.Constraint.create(
      { pointA: { x: 0, y: 0 }, bodyB: Matter.Bodies.circle(0, -50, 5), stiffness: 0.1 }));`;
    const game = { ...rest, build: soft + spring };
    const { causes, fixes, notes } = await explained(moduleOf(game));
    expect(causes.map(({ code }) => code)).toContain("low-stiffness");
    expect(notes.join()).toMatch(/0\.05 make a rope or a cloth.*Any other constraint/);
    expect(largestGap(game, fixes[0].code) / fixes[0].gap.peak).toBeCloseTo(1, 2);
    expect(fixes[0].gap.peak).toBeLessThan(largestGap(game) / 3);
    const springAfter = new Function(
      "Matter",
      `${game.build}\n${fixes[0].code}\nreturn engine.world.constraints[4];`,
    );
    expect(springAfter(Matter).stiffness).toBe(0.1);
  });

  it("does so in an engine of one's own, where a knob that only slows the game comes last", async () => {
    const { fixes, rejected } = await explained(ROPE + KNOBS);
    const gapWith = (code) => {
      const frame = new Function(
        `${ROPE.replaceAll("export ", "")}\n${code}\nconst beads = createWorld(); return () => (step(beads, settings), beads);`,
      )();
      const gapOf = ({ now: [x, y] }, i, beads) =>
        i && Math.abs(Math.hypot(x - beads[i - 1].now[0], y - beads[i - 1].now[1]) - 10);
      return Math.max(...Array.from({ length: 600 }, () => Math.max(...frame().map(gapOf))));
    };
    expect(fixes[0].gap.peak).toBeCloseTo(gapWith(fixes[0].code), 9);
    expect(fixes[0].gap.peak).toBeLessThan(gapWith("") / 3);
    expect(fixes[0].title).toMatch(/iterations/);
    expect(fixes.at(-1)).toMatchObject({ cost: null, detail: expect.stringMatching(/just slow the game/) });
    expect(rejected).toEqual([]);
  });
});

describe("a game's report", () => {
  it("offers no substeps that would weaken a force in matter-js, and repeats its random numbers", async () => {
    const wind = `export const beforeFrame = ({ world: { bodies: [body] } }) =>
      Matter.Body.applyForce(body, body.position, { x: Matter.Common.random(0, 1e-4), y: 0 });`;
    // As in a new process.
    Matter.Common._seed = 0;
    const { fixes, rejected, notes } = await explained(moduleOf(GAMES["matter-js"], wind));
    expect(titles(fixes).join()).not.toMatch(/substeps/);
    expect(rejected.at(-1).reason).toMatch(/weaken the forces/);
    expect(notes.join()).not.toMatch(/does not repeat/);
  });

  it("leads with the cheapest fix that meets a target, and rejects what is worse", async () => {
    const knobs = "export const knobs = { iterations: [64, 2, 4, 16], gravity: [2] };";
    const { fixes, target, rejected } = await explained(ROPE + knobs, { maxStrain: 0.1 });
    expect([target.met, fixes[0].title, fixes[0].meetsTarget]).toEqual([
      true,
      "settings.iterations = 4",
      true,
    ]);
    expect(rejected).toEqual([
      { title: "settings.gravity = 2", reason: expect.stringMatching(/times as large/) },
    ]);
  });

  it.each([
    ["healthy", "is sound", SOUND, /^Healthy: the strain is [\d.]+% at rest/],
    ["unknown", "has no joints", ROPE.replace(/constraints: .*/, ""), /no joints/],
    [
      "unknown",
      "does not repeat itself",
      SOUND.replace("i * gravity", "i * gravity + 1e-9 * Math.random()"),
      /not repeat/,
    ],
    [
      "trouble",
      "goes wrong only after 600 frames",
      `${SOUND} export const beforeFrame = (beads, frame) => { if (frame === 900) beads[4].now[1] += 5000; };`,
      /in frame 90\d/,
    ],
    ["trouble", "blows up", ROPE.replace("0.95 *", "1e9 *"), /blows up in frame/],
    [
      "unknown",
      "has a joint that is not measured",
      moduleOf(GAMES.planck).replace("RevoluteJoint", "FrictionJoint"),
      /3 joints \(friction-joint\)/,
    ],
  ])("is %s for one that %s", async (verdict, _, text, summary) => {
    expect(await explained(text)).toMatchObject({
      verdict,
      summary: expect.stringMatching(summary),
      fixes: [],
    });
  });

  it("blames a knob that cures it, whatever its name, and not one that only slows it", async () => {
    const codes = async (text) => (await explained(text)).causes.map(({ code }) => code);
    expect(
      await codes(`${ROPE} export const knobs = { iterations: [16] };`.replaceAll("iterations", "care")),
    ).toContain("setting");
    expect(await codes(`${ROPE} export const knobs = { gravity: [0.001] };`)).not.toContain("setting");
  });

  it("imports the engine in a fix however the game has come by it", async () => {
    const copy = { "lib/physics.cjs": `module.exports = require(["matter", "js"].join("-"));` };
    const text = moduleOf({ ...GAMES["matter-js"], imports: `import Matter from "./lib/physics.cjs";` });
    const { fixes, rejected } = await explainGame(sourcesOf(text, copy), inProcess());
    expect(rejected.map(({ reason }) => reason).join()).not.toMatch(/could not be run/);
    expect(fixes[0].text).toContain('import Matter from "matter-js"');
  });

  it("blames nothing on a knob that the game does not read", async () => {
    const deaf = ROPE.replace("pass < iterations", "pass < settings.iterations");
    expect(await explained(`${deaf} export const knobs = { iterations: [32] };`)).toMatchObject({
      causes: [{ code: "unexplained" }],
      rejected: [{ reason: expect.stringMatching(/not be reading the settings/) }],
    });
  });

  it("is made in a session, which runs a fix beside the game, saves it, and can cancel", async () => {
    const [startGame, saved] = [inProcess(), []];
    const saveBeside = async (nameFor, text) => void saved.push(nameFor(1), text);
    const session = new Session("game.mjs", { startGame, saveBeside, runJob: () => expect.unreachable() });
    onTestFinished(() => session.dispose());
    await session.games.load(sourcesOf(`${ROPE} export const knobs = { iterations: [16] };`));
    await session.settled();
    const { explaining } = session;
    const cancelled = explaining.explain();
    await expect.poll(() => startGame.running, { interval: 1 }).toBe(2);
    explaining.receive({ type: "explainCancel" });
    await cancelled;
    expect(startGame.running).toBe(1);

    await explaining.explain();
    await explaining.receive({ type: "explainApply", serial: 1, fix: 0 });
    expect(saved).toEqual(["game.fixed.mjs", expect.stringContaining("iterations: 16")]);
    await explaining.receive({ type: "explainBeside", serial: 1, fix: 0 });
    expect(session.games.compared).toBe("settings.iterations = 16");
  });

  it("is the line of a throw, and ends its process", async () => {
    const start = inProcess();
    const text = `export function beforeFrame(_, frame) {\n if (frame === 7) throw new Error("no"); }${ROPE}`;
    await expect(explainGame(sourcesOf(text), start)).rejects.toMatchObject({
      line: 2,
      message: "in frame 7, beforeFrame threw Error: no",
    });
    expect(start.running).toBe(0);
  });
});
