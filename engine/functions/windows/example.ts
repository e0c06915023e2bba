import type { FunctionDoc } from "../definition.ts";

/** Every window function is shown over the same four rows. `results` has a word for each. */
export function exampleOf(call: string, results: string): FunctionDoc["example"] {
  const rows = "SELECT explode(array(10, 20, 20, 30)) AS x";
  return [`SELECT ${call} OVER (ORDER BY x) FROM (${rows}) t`, results.replaceAll(" ", "\n")];
}
