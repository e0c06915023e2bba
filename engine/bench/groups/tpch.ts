import { generateTpch } from "../../samples/index.ts";
import { type Bench, type Group, queryCase } from "../group.ts";
import { tpchQueries } from "./tpch-queries.ts";

export const tpch: Group = {
  name: "tpch",
  async prepare({ session, peer, scale }: Bench): Promise<void> {
    // The generator is seeded, so this second run gives the peer the same rows.
    if (peer) for (const table of await generateTpch(scale, { maxBytes: Infinity })) await peer.addTable(table);
    await session.generateTpch(scale);
    await session.execute("use tpch");
  },
  cases: (scale) => tpchQueries(scale).map((sql, position) => queryCase(`q${position + 1}`, sql)),
};
