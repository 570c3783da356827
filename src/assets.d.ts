/** WebAssembly text, which the build compiles to its binary. */
declare module "*.wat" {
  const binary: Uint8Array<ArrayBuffer>;
  export default binary;
}

/** A style sheet, which the build gathers into one file beside the bundle. */
declare module "*.css";
