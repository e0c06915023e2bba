// A control: the engine has not been tuned on these. Once it has been, they need replacing.
import { Random } from "../../session/samples/random.ts";
import { formatDate, formatTimestamp } from "../../values/types/format.ts";
import { type Group, queryCase } from "../group.ts";
import { addTextTable } from "../text-table.ts";

const TRIPS_AT_SCALE_1 = 3_000_000;
const FIRST_DAY = 19_723;
const ZONES = 260;
const BOROUGHS = ["centre", "harbour", "north", "south", "airport", "hills"];
const VEHICLES = ["standard", "electric", "van", "luxury"];
const METHODS = ["card", "wallet", "cash", "voucher"];

const QUERIES = {
  "by-month": `select year(started) as y, month(started) as m, count(*), sum(fare), avg(km) from trips
    where status = 'done' group by year(started), month(started) order by y, m`,
  routes: `select a.name as origin, b.name as goal, count(*) as n from trips
    join zones a on from_zone = a.id join zones b on to_zone = b.id where a.borough <> b.borough
    group by a.name, b.name order by n desc, origin, goal limit 20`,
  earners: `select d.id, d.name, sum(fare + coalesce(tip, 0)) as earned from trips join drivers d on driver = d.id
    where vehicle = 'electric' and started >= timestamp '2024-07-01 00:00:00'
    group by d.id, d.name order by earned desc, d.id limit 25`,
  cohorts: `select year(joined) as y, count(distinct r.id), count(*) from trips join riders r on rider = r.id
    where km > 12 group by year(joined) order by y`,
  unpaid: `select borough, count(*), sum(fare) from trips t join zones z on from_zone = z.id
    left join payments p on p.trip = t.id where status = 'done' and p.trip is null group by borough`,
  methods: `select method, vehicle, count(*), sum(amount), max(amount - fare) from payments p
    join trips t on p.trip = t.id join drivers d on driver = d.id group by method, vehicle`,
  lapsed: `select count(*) from riders r where email like '%@mail.%' and not exists
    (select 1 from trips where rider = r.id and started >= timestamp '2024-10-01 00:00:00')`,
  busiest: `select from_zone, h, n from (select from_zone, h, n, rank() over (partition by from_zone order by n desc) as place
    from (select from_zone, hour(started) as h, count(*) as n from trips group by from_zone, hour(started)) counted) ranked
    where place = 1`,
  regulars: `select taken, count(*), avg(longest) from (select rider, count(*) as taken, max(km) as longest from trips
    group by rider having count(*) between 5 and 40) each_rider group by taken order by taken`,
  cancels: `select case when rating >= 4.8 then 'top' when rating >= 4.3 then 'good' else 'other' end as band,
    sum(case when status = 'cancelled' then 1 else 0 end), count(tip), count(*) from trips join drivers d on driver = d.id
    group by case when rating >= 4.8 then 'top' when rating >= 4.3 then 'good' else 'other' end`,
};

export const trips: Group = {
  name: "trips",
  isQueries: true,
  async prepare(bench) {
    const random = new Random(4);
    const rows = Math.ceil(TRIPS_AT_SCALE_1 * bench.scale);
    const [drivers, riders] = [Math.ceil(rows / 100), Math.ceil(rows / 8)];
    const popular = (count: number): number => Math.min(random.between(1, count), random.between(1, count));
    const money = (least: number, most: number): string => (random.between(least, most) / 100).toFixed(2);
    const add = (
      name: string,
      count: number,
      columns: string,
      cellsOf: Parameters<typeof addTextTable>[2],
    ): Promise<void> => addTextTable(bench, { name, columns, rows: count }, cellsOf);

    await add("zones", ZONES, "id int, name string, borough string", (row) => [
      row + 1,
      `zone ${row + 1}`,
      random.pick(BOROUGHS),
    ]);
    await add("drivers", drivers, "id int, name string, vehicle string, rating double", (row) => [
      row + 1,
      `driver ${random.between(1, 9_999_999)}`,
      random.pickSkewed(VEHICLES, 2),
      random.between(350, 500) / 100,
    ]);
    await add("riders", riders, "id int, email string, joined date", (row) => [
      row + 1,
      `rider${row}@${random.pick(["mail", "post", "inbox"])}.example`,
      formatDate(FIRST_DAY - random.between(0, 2500)),
    ]);
    const columns = `id bigint, rider int, driver int, from_zone int, to_zone int, started timestamp, km double,
      fare decimal(8, 2), tip decimal(8, 2), status string`;
    await add("trips", rows, columns, (row) => [
      row + 1,
      popular(riders),
      popular(drivers),
      popular(ZONES),
      popular(ZONES),
      formatTimestamp((FIRST_DAY * 86_400 + Math.floor((row / rows) * 366 * 86_400)) * 1e6),
      popular(4000) / 100,
      money(400, 9000),
      random.chance(0.6) ? null : money(50, 1200),
      random.chance(0.08) ? "cancelled" : "done",
    ]);
    await add("payments", Math.floor(rows * 0.9), "trip bigint, method string, amount decimal(8, 2)", (row) => [
      Math.floor(row / 0.9) + 1,
      random.pickSkewed(METHODS, 2),
      money(400, 10_000),
    ]);
  },
  cases: () => Object.entries(QUERIES).map(([name, sql]) => queryCase(name, sql)),
};
