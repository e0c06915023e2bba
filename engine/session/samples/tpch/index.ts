// Derived from the TPC-H specification (Transaction Processing Performance Council): its tables, value domains and
// distributions. This is not dbgen. Its rows differ, so answers and timings cannot be compared with published ones.
import { QueryError } from "../../../base/errors.ts";
import { type LoadOptions, Pace } from "../../../storage/formats/pace.ts";
import { BLOCK_ROWS, rowCount } from "../../../values/columns/column.ts";
import { say } from "../messages.ts";
import { Random } from "../random.ts";
import type { GeneratedTable } from "../sample-table.ts";
import { customer, nation, part, partsupp, region, supplier, SUPPLIERS_PER_PART } from "./dimensions.ts";
import { NATIONS, REGIONS } from "./domains.ts";
import { type Columns, Draw, makePools } from "./draw.ts";
import { Sales, type Sizes } from "./sales.ts";

/** A little under what the tables take, so that a scale that cannot fit is refused before any work. */
const BYTES_PER_SCALE = 550e6;
/** Keys are drawn as 32-bit integers. */
const MAX_SCALE = 100;
/** With four lines each on average, this many orders nearly fill a block of lines. */
const ORDERS_PER_LINE_BLOCK = 16_000;

function sizesAt(scale: number): Sizes {
  const scaled = (count: number): number => Math.max(SUPPLIERS_PER_PART, Math.round(count * scale));
  return {
    suppliers: scaled(10_000),
    parts: scaled(200_000),
    customers: scaled(150_000),
    orders: scaled(1_500_000),
    clerks: scaled(1000),
  };
}

/** The eight tables. Scale 1 has about six million line items, and a scale always gives the same rows. */
export async function generateTpch(scale: number, options: LoadOptions): Promise<GeneratedTable[]> {
  if (!(scale > 0 && scale <= MAX_SCALE)) {
    throw new QueryError(say("samples.badScale", { most: MAX_SCALE }));
  }
  const pace = new Pace(say("samples.generating", { scale: String(scale) }), options);
  pace.require(scale * BYTES_PER_SCALE);
  const sizes = sizesAt(scale);
  const [random, pools] = [new Random(3), makePools()];
  const tables = new Map<string, GeneratedTable>();
  // The sales tables are most of the rows, and an order has four lines on average.
  const allRows = sizes.suppliers + sizes.customers + sizes.parts * (1 + SUPPLIERS_PER_PART) + sizes.orders * 5;

  async function add(name: string, drawn: Columns): Promise<void> {
    const columns = Object.entries(drawn).map(([column, { type }]) => ({ name: column, type }));
    const data = Object.values(drawn).map(({ column }) => column);
    const types = columns.map(({ type }) => type);
    const rows = rowCount(data[0]);
    const table = tables.get(name) ?? { name, columns, blocks: [] };
    tables.set(name, table);
    pace.fraction = Math.min(1, pace.fraction + rows / allRows);
    table.blocks.push(await pace.store(types, data, rows));
  }

  function* draws(rows: number, step: number): Generator<Draw> {
    for (let first = 0; first < rows; first += step) yield new Draw(random, pools, first, Math.min(step, rows - first));
  }

  const dimensions: readonly (readonly [string, number, (draw: Draw) => Columns])[] = [
    ["region", REGIONS.length, region],
    ["nation", NATIONS.length, nation],
    ["supplier", sizes.suppliers, supplier],
    ["customer", sizes.customers, customer],
    ["part", sizes.parts, part],
    ["partsupp", sizes.parts * SUPPLIERS_PER_PART, (draw) => partsupp(draw, sizes.suppliers)],
  ];
  for (const [name, rows, columnsOf] of dimensions) {
    for (const draw of draws(rows, BLOCK_ROWS)) await add(name, columnsOf(draw));
  }
  for (const draw of draws(sizes.orders, ORDERS_PER_LINE_BLOCK * 4)) {
    const sales = new Sales(draw, sizes);
    for (let start = 0; start < draw.rows; start += ORDERS_PER_LINE_BLOCK) {
      await add("lineitem", sales.lines(start, Math.min(draw.rows, start + ORDERS_PER_LINE_BLOCK)));
    }
    await add("orders", sales.orders());
  }
  pace.finish();
  return [...tables.values()];
}
