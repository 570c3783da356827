// Records a matter-js rope as matter-rope.jsonl, and writes the same rope as matter-rope.scene.json.
//
//   npm install matter-js && node record-matter.mjs [--frames 120] [--cold]
//   tautline verify matter-rope.scene.json --trace matter-rope.jsonl
//
// matter-js warm-starts: it repeats a share of its last corrections before it solves. Tautline does not, so
// the check finds where they part, and Open Trace shows what warm starting gains. --cold turns it off.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import Matter from "matter-js";

const { Bodies, Body, Composite, Constraint, Engine } = Matter;
const { values } = parseArgs({
  options: { frames: { type: "string", default: "120" }, cold: { type: "boolean" } },
});
if (values.cold) Constraint._warming = 0;

// Your own world goes here. The constraints must join centres, as particles do not turn.
const engine = Engine.create();
const bodies = Array.from({ length: 9 }, (_, i) =>
  Bodies.circle(100 + 30 * i, 50, 5, { isStatic: i === 0, frictionAir: 0, collisionFilter: { group: -1 } }),
);
bodies.slice(1).forEach((body, i) => Body.setMass(body, i === 7 ? 5 : 1));
const links = bodies.slice(1).map((bodyB, i) => Constraint.create({ bodyA: bodies[i], bodyB, stiffness: 1 }));
Composite.add(engine.world, [...bodies, ...links]);

const positionOf = ({ position }) => [position.x, position.y];
const list = (items) => `[\n${items.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`;
const particles = bodies.map((body) => ({
  position: positionOf(body),
  ...(body.isStatic ? { pinned: true } : { mass: body.mass }),
}));
const constraints = links.map(({ bodyA, bodyB, length }) => ({
  a: bodies.indexOf(bodyA),
  b: bodies.indexOf(bodyB),
  length,
}));
// Its gravity is in pixels per square millisecond, and it runs its iterations twice in each update.
const gravity = [engine.gravity.x, engine.gravity.y].map((part) => part * engine.gravity.scale * 1e6);
writeFileSync(
  "matter-rope.scene.json",
  `{
  "title": "A matter-js rope",
  "solver": { "passes": ${2 * engine.constraintIterations} },
  "world": { "gravity": ${JSON.stringify(gravity)} },
  "particles": ${list(particles)},
  "constraints": ${list(constraints)}
}
`,
);

// Each call of solveAll is one pass.
const lines = [];
const solveAll = Constraint.solveAll;
for (let frame = 1; frame <= Number(values.frames); frame++) {
  let pass = 0;
  Constraint.solveAll = (...parameters) => {
    solveAll(...parameters);
    lines.push(`${JSON.stringify({ frame, pass: ++pass, positions: bodies.map(positionOf) })}\n`);
  };
  Engine.update(engine, 1000 / 60);
}
writeFileSync("matter-rope.jsonl", lines.join(""));
