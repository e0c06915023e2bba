import type { Group } from "../group.ts";
import { load } from "./load.ts";
import { tpch } from "./tpch.ts";

export const GROUPS: readonly Group[] = [tpch, load];
