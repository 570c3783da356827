// A whole flat engine, written apart from ours, that prints a trace. Each bug is put in where a student would make it.

export interface Options {
  bugs?: string[];
  frames?: number;
  passes?: number;
  reverse?: boolean;
  round?: (value: number) => number;
  print?: (value: number) => number | string;
  /** A line only at the end of every so many frames. */
  every?: number;
  gravity?: number;
  dt?: number;
  /** The share of its velocity that a particle keeps in each substep. */
  keeps?: number;
  /** A factor on a link's step. */
  times?: (link: { place: number; dist: number; length: number; W: number }) => number;
}

export function studentTrace(scene: any, options: Options = {}) {
  const { bugs = [], frames = 30, round = (x) => x, print = (x) => x } = options;
  const {
    every,
    gravity = scene.world?.gravity?.[1] ?? -9.81,
    dt = 1 / 60,
    keeps = 1,
    times = () => 1,
  } = options;
  const bug = (name: string) => bugs.includes(name);
  const { substeps = 1 } = scene.solver ?? {};
  const passes = bug("single-pass") ? 1 : (options.passes ?? scene.solver?.passes ?? 8);
  const h = dt / (scene.world ? substeps : 1);
  const ps = scene.particles.map((p: any) => ({
    x: p.position[0],
    y: p.position[1],
    vx: p.velocity?.[0] ?? 0,
    vy: p.velocity?.[1] ?? 0,
    w: p.pinned ? 0 : 1 / (p.mass ?? 1),
  }));
  const links = scene.constraints.filter((c: any) => c.type !== "spring").map((c: any) => ({ ...c }));
  if (options.reverse) links.reverse();
  const lines: string[] = [];

  function predict() {
    for (const p of ps) Object.assign(p, { fx: 0, fy: 0, px: p.x, py: p.y });
    for (const s of scene.constraints.filter((c: any) => c.type === "spring")) {
      const [a, b] = [ps[s.a], ps[s.b]];
      const dist = Math.hypot(b.x - a.x, b.y - a.y);
      const [ux, uy] = [(b.x - a.x) / dist, (b.y - a.y) / dist];
      let f = s.stiffness * (dist - s.length);
      if (!bug("no-spring-damping")) f += (s.damping ?? 0) * ((b.vx - a.vx) * ux + (b.vy - a.vy) * uy);
      a.fx += f * ux;
      a.fy += f * uy;
      b.fx -= f * ux;
      b.fy -= f * uy;
    }
    for (const p of ps.filter((each: any) => each.w > 0 || bug("pins-fall"))) {
      const move = () => Object.assign(p, { x: round(p.x + h * p.vx), y: round(p.y + h * p.vy) });
      if (bug("explicit-euler")) move();
      p.vx = round(keeps * p.vx + h * p.w * p.fx);
      p.vy = round(keeps * p.vy + h * (p.w * p.fy + gravity));
      if (!bug("explicit-euler")) move();
      if (bug("late-previous")) Object.assign(p, { px: p.x, py: p.y });
      Object.assign(p, { guessX: p.x, guessY: p.y });
    }
  }

  function pass() {
    const old = bug("stale-positions") || bug("lost-updates") ? structuredClone(ps) : ps;
    for (const [place, c] of links.entries()) {
      if (bug("reset-multiplier")) c.lambda = 0;
      const [a, b] = [{ ...old[c.a] }, { ...old[c.b] }];
      const halves = bug("half-at-pin") && a.w * b.w === 0;
      let [wa, wb] = bug("equal-split") ? [1, 1] : halves ? [a.w + b.w, a.w + b.w] : [a.w, b.w];
      const dist = round(Math.hypot(b.x - a.x, b.y - a.y));
      if (wa + wb === 0 || (dist === 0 && !bug("no-zero-check"))) continue;
      if (c.type === "rope" && dist <= c.length && !bug("rope-as-rod")) continue;
      const alpha = (c.compliance ?? 0) / h / h;
      const factor = times({ place, dist, length: c.length, W: wa + wb });
      const step = round((factor * (dist - c.length - alpha * c.lambda)) / (wa + wb + alpha));
      c.lambda += step;
      if (halves) [wa, wb] = [a.w && wa, b.w && wb];
      const [cx, cy] = [round(((b.x - a.x) / dist) * step), round(((b.y - a.y) / dist) * step)];
      const [fromA, fromB] = bug("lost-updates") ? [a, b] : [ps[c.a], ps[c.b]];
      Object.assign(ps[c.a], { x: round(fromA.x + cx * wa), y: round(fromA.y + cy * wa) });
      Object.assign(ps[c.b], { x: round(fromB.x - cx * wb), y: round(fromB.y - cy * wb) });
    }
  }

  for (let frame = 1; frame <= (scene.world ? frames : 1); frame++) {
    for (let substep = 1; substep <= (scene.world ? substeps : 1); substep++) {
      if (scene.world) predict();
      for (const c of links) c.lambda = 0;
      for (let n = 1; n <= passes; n++) {
        pass();
        if (scene.world?.ground && !bug("no-ground"))
          for (const p of ps) p.y = Math.max(p.y, scene.world.ground.y);
        if (every && (frame % every > 0 || substep < substeps || n < passes)) continue;
        const positions = ps.map((p: any) => `[${print(p.x)},${print(p.y)}]`);
        lines.push(`{"frame":${frame},"substep":${substep},"pass":${n},"positions":[${positions}]}`);
      }
      for (const p of ps.filter((each: any) => each.w > 0 && !bug("no-velocity-update"))) {
        if (bug("shared-previous")) Object.assign(p, { px: p.x, py: p.y });
        p.vx = round(bug("explicit-euler") ? p.vx + (p.x - p.guessX) / h : (p.x - p.px) / h);
        p.vy = round(bug("explicit-euler") ? p.vy + (p.y - p.guessY) / h : (p.y - p.py) / h);
      }
    }
  }
  return `${lines.join("\n")}\n`;
}

/** Has something for every mistake to spoil. */
export const EVERYTHING = {
  solver: { passes: 4, substeps: 2 },
  world: {},
  particles: [
    { position: [0, 0], pinned: true },
    { position: [1, 0], mass: 2 },
    { position: [2, 0.2] },
    { position: [2.5, -1], mass: 3 },
    { position: [0.5, -0.5] },
    { position: [-1, -1], velocity: [1, -2] },
    { position: [5, 5] },
    { position: [5, 5] },
  ],
  constraints: [
    { type: "rod", a: 0, b: 1, length: 0.9 },
    { type: "rod", a: 1, b: 2, length: 0.8 },
    { type: "rod", a: 2, b: 3, length: 1, compliance: 0.001 },
    { type: "rope", a: 0, b: 4, length: 1 },
    { type: "spring", a: 0, b: 5, length: 1, stiffness: 40, damping: 2 },
    { type: "rod", a: 6, b: 7, length: 1 },
  ],
};

/** A chain that starts level, from a pin. */
export function levelChain(
  links: number,
  solver: object,
  { length = 0.5, x = 0, y = 0, endMass = 1, gravity = -9.81 } = {},
) {
  const places = Array.from({ length: links + 1 }, (_, place) => place);
  return {
    solver,
    world: { gravity: [0, gravity] },
    particles: places.map((place) => ({
      position: [x + place * length, y],
      pinned: place === 0,
      mass: place === links ? endMass : 1,
    })),
    constraints: places.slice(1).map((b) => ({ type: "rod", a: b - 1, b, length })),
  };
}
