import type { AnyItem, SceneInfo, ViewMessage } from "../../src/protocol";
import type { MenuItem } from "./menu";

/** An entry for each property of an item that is worth a plot, the likeliest first. A joint file has no `plots`. */
export function plotEntries(
  scene: SceneInfo,
  item: AnyItem,
  send: (message: ViewMessage) => void,
): MenuItem[] {
  const { revision, editable, format, runs } = scene;
  if (!editable || format !== "json") return [];
  const { world, dimension, kinds, kind, particleCount } = runs[0];
  const axes = ["y", "x", "z"].slice(0, dimension);
  const isBody = item.index >= particleCount;
  const angle = isBody && dimension === 2 ? ["angle"] : [];
  const spins = (dimension === 2 ? [""] : [".x", ".y", ".z"]).flatMap((part) =>
    isBody ? `angularVelocity${part}` : [],
  );
  const own = item.sort === "constraint" ? kinds[kind[item.index]] : null;
  const properties =
    item.sort === "node"
      ? [...axes, ...angle, ...(world ? ["speed", ...axes.map((axis) => `v${axis}`), ...spins] : [])]
      : [
          ...(own?.hasMotor ? ["motorForce"] : []),
          ...(world ? ["force"] : []),
          "error",
          ...(own?.positional && own.mark !== "angle" ? ["strain"] : []),
        ];
  return properties.map((property) => ({
    label: `Plot ${property}`,
    run: () => send({ type: "edit", revision, edit: { type: "addPlot", item, property } }),
  }));
}
