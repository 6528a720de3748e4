// What the build needs, with what to do about each thing that is missing. It imports no package.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

export const TARGET = "wasm32-unknown-unknown";

/** @param {string} program @param {string[]} args */
function outputOf(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** @param {string} version @param {string} needed */
function isOlder(version, needed) {
  return version.localeCompare(needed, "en", { numeric: true }) < 0;
}

/** A field of the Cargo workspace, such as `version`. @param {string} name */
export function workspaceField(name) {
  return new RegExp(`^${name} = "(.*)"`, "m").exec(readFileSync("../../Cargo.toml", "utf8"))?.[1] ?? "";
}

/** The first thing that is missing, in words. */
export function whatIsMissing() {
  const node = process.versions.node;
  if (isOlder(node, "20.19") || (!isOlder(node, "21") && isOlder(node, "22.12"))) {
    return `This is Node ${node}, but the build needs 20.19, or 22.12 or later. Get it from https://nodejs.org.`;
  }
  if (!existsSync("node_modules/binaryen")) return "The build's packages are not installed. Run: npm ci";

  const needed = workspaceField("rust-version");
  const rust = outputOf("cargo", "--version") && outputOf("rustc", "--version")?.split(" ")[1];
  if (!rust) return `The build needs Rust ${needed} or later, and found none. Install it from https://rustup.rs.`;
  if (isOlder(rust, needed)) return `This is Rust ${rust}, but the build needs ${needed} or later. Run: rustup update`;
  if (!existsSync(outputOf("rustc", "--print", "target-libdir", "--target", TARGET) ?? "")) {
    return `This Rust cannot build WebAssembly yet. Run: rustup target add ${TARGET}`;
  }
  return undefined;
}
