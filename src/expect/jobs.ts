import { readScene } from "../compile/read-scene";
import type { SceneSource } from "../compile/scene";
import { judge } from "./judge";
import type { Outcome } from "./outcome";

export const TEST_JOBS = {
  /** Judges the expectations at these places. */
  test({
    text,
    format,
    files,
    only,
  }: SceneSource & { readonly only: readonly number[] }): (Outcome | undefined)[] {
    const { scene } = readScene(text, { format, files });
    if (!scene) throw new Error("The scene has errors.");
    return judge(
      scene.model,
      scene.expect.map(({ expectation }) => expectation),
      { only },
    );
  },
};
