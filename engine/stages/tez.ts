import { isShuffle } from "../plan/vertices.ts";
import type { TaskCompiler } from "./compiler.ts";

/** One DAG holds every vertex. */
export const TEZ: TaskCompiler = {
  place: () => ({ key: "dag", title: "Tez" }),
  edgeLabel(sink) {
    if (sink.kind === "FS") return "ONE_TO_ONE_EDGE";
    if (!isShuffle(sink)) return "BROADCAST_EDGE";
    return sink.keys.length === 0 ? "CUSTOM_SIMPLE_EDGE" : "SIMPLE_EDGE";
  },
};
