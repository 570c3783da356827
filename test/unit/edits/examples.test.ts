import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { readScene } from "../../../src/compile/read-scene";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import { vectorAt } from "../../../src/math/vec3";
import { byId, edited, read, roughly } from "../compile/support";

const scenes = readdirSync("examples")
  .filter((name) => name.endsWith(".scene.json"))
  .map((name) => ({ name, scene: readScene(readFileSync(`examples/${name}`, "utf8")).scene! }))
  .filter(({ scene }) => scene && scene.model.constraints.count < 100);

test.each(scenes)(
  "in $name, no constraint changes when a node is moved or a moment is saved",
  ({ scene }) => {
    const { constraints } = byId(scene.model);
    const {
      nodes,
      constraints: { enabled },
    } = scene.model;
    for (const { firstNode: node } of scene.source.entries
      .filter(({ sort }) => sort === "particle" || sort === "body")
      .slice(-2)) {
      const [x, y, z] = vectorAt(nodes.pose, node);
      const text = edited(scene, { type: "move", node, to: [Math.round(x) + 2, Math.round(y) - 2, z] });
      expect(byId(read(text).model).constraints).toEqual(roughly(constraints));
      expect(text).not.toMatch(/.{51}|\d{8}/);
    }
    const pose = nodes.pose.map((value, at) =>
      at < 3 * nodes.count && at % 3 < 2 ? 1.25 * value + at / 1024 : value,
    );
    const life = enabled.map((on) => (on ? 0 : 4));
    expect(
      byId(read(drain(sceneAtMomentSliced(scene, { pose, velocity: nodes.velocity, life, frame: 0 }))).model)
        .constraints,
    ).toEqual(scene.model.dimension === 2 && nodes.bodies.length > 0 ? roughly(constraints) : constraints);
  },
);
