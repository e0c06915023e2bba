import type { FunctionDoc } from "./definition.ts";

const NUMBERS = "(SELECT explode(array(3, 5, 8, 2)) AS n) t";

function passThrough(name: string, summary: string): [string, FunctionDoc] {
  const signature = `FROM ${name}(ON source [PARTITION BY ...] [ORDER BY ...])`;
  return [name, { signature, summary, example: [`SELECT sum(n) FROM ${name}(ON ${NUMBERS} ORDER BY n)`, "18"] }];
}

/** The functions that stand in FROM and take whole partitions. The analyzer plans each as a PTF operator. */
export const PARTITION_FUNCTIONS: ReadonlyMap<string, FunctionDoc> = new Map([
  [
    "matchpath",
    {
      signature:
        "FROM matchpath(ON source [PARTITION BY ...] ORDER BY ... arg1(pattern), arg2(name), arg3(test), ..., argN(columns))",
      summary:
        "A row for each run of rows that fits a pattern of named tests, such as 'UP.DOWN+'. " +
        "The last argument is a select list, in which tpath is the array of the run's rows.",
      example: [
        `SELECT * FROM matchpath(ON ${NUMBERS} ORDER BY n arg1('ODD.ODD'), arg2('ODD'), arg3(n % 2 = 1), arg4('n, size(tpath) AS len'))`,
        "3\t2",
      ],
    },
  ],
  passThrough("noop", "Its input, partitioned and sorted."),
  passThrough("noopstreaming", "The same as noop."),
  passThrough("noopwithmap", "The same as noop."),
  passThrough("noopwithmapstreaming", "The same as noop."),
]);
