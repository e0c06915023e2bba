// `npm run docs:reference` writes docs/reference.md by updating this test's snapshot.
import { expect, test } from "vitest";
import { PARTITION_FUNCTIONS } from "../functions/partition-functions.ts";
import { FUNCTION_FAMILIES } from "../functions/registry.ts";

const INTRODUCTION = `# Built-in functions

\`npm run docs:reference\` generates this page from the definitions that \`DESCRIBE FUNCTION\` also shows. Every example
runs as a test, and \`-->\` marks its output. [Compatibility](compatibility.md) lists where answers differ from Hive's.`;

const code = (text) => `\`${text}\``;
const prose = (text) => text.replace(/[\\`*<[]|\b_|_\b/g, "\\$&");

function entry({ name, aliases = [], doc: { signature, summary, example } }) {
  const output = example[1].split("\n").map((line) => `--> ${line}`.trimEnd());
  return [
    `### ${[name, ...aliases].map(code).join(", ")}`,
    `${code(signature)}: ${prose(summary)}`,
    ["```sql", `${example[0]};`, ...output, "```"].join("\n"),
  ];
}

test("the reference page is current", async () => {
  const families = Object.entries({
    ...FUNCTION_FAMILIES,
    "Partitioned table functions": Array.from(PARTITION_FUNCTIONS, ([name, doc]) => ({ name, doc })),
  });
  const contents = families.map(([title]) => `- [${title}](#${title.toLowerCase().replaceAll(" ", "-")})`);
  const sections = families.flatMap(([title, family]) => [
    `## ${title}`,
    ...family.toSorted((a, b) => (a.name < b.name ? -1 : 1)).flatMap(entry),
  ]);
  const page = `${[INTRODUCTION, contents.join("\n"), ...sections].join("\n\n")}\n`;
  await expect(page).toMatchFileSnapshot("../../docs/reference.md");
});
