import type { Group, Outside } from "../group.ts";
import { changes } from "./changes.ts";
import { compile } from "./compile.ts";
import { declared } from "./declared.ts";
import { functions } from "./functions.ts";
import { h2oGroupBy, h2oJoin } from "./h2o.ts";
import { load } from "./load.ts";
import { logs } from "./logs.ts";
import { python } from "./python.ts";
import { tpcds } from "./tpcds.ts";
import { tpch } from "./tpch.ts";
import { trips } from "./trips.ts";

export function groupsWith(outside: Outside): readonly Group[] {
  return [
    ...tpcds(outside),
    tpch,
    h2oGroupBy,
    h2oJoin,
    logs,
    trips,
    load,
    functions,
    python,
    changes,
    compile,
    ...declared(outside),
  ];
}
