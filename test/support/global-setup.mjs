import { prepareEditor } from "./launch.mjs";

export default async function setup(project) {
  const { installed, stop } = await prepareEditor();
  project.provide("installed", installed);
  return stop;
}
