import { udf } from "glasshive/udf";

export const shout = udf({ args: ["string"], returns: "string", evaluate: (s) => s && s.toUpperCase() });
