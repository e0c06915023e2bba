// A small star of made-up rows, and statements that between them need the loops that most queries do. A loop depends
// on how its columns are held and never on their values, so there is a column for each kind of array.

const numbers = (count: number, name: string): string =>
  `(select posexplode(split(space(${count - 1}), ' ')) as (${name}, blank)) ${name}s`;

/** How each is held: in one, two, four and eight bytes. Each has a thousand values or fewer, from the given one. */
const KEYS = { tiny: 1, short: 1000, whole: 1_000_000, huge: 5_000_000_000 } as const;
const SPREAD = "pmod(hash(n) * 40503L, 65521)";

const keysFrom = (value: string): string =>
  Object.entries(KEYS)
    .map(([name, least]) => `${least} + (${value}) % ${name === "tiny" ? 200 : 1000} as ${name}`)
    .join();

const textsFrom = (
  value: string,
): string => `concat('c', ${value} % 7) as code, concat('label-', ${value} % 700) as label,
  concat('id', ${value}) as id, concat('a longer note about row ', ${value}, ' of the drill') as note`;

export const SET_UP: readonly string[] = [
  `create table seeds as select n, ${SPREAD} as r, n div 14336 as part
   from (select high * 1024 + low as n, low from ${numbers(112, "high")} cross join ${numbers(1024, "low")}) t`,
  `create table facts (n int, line int, tiny int, short int, whole int, huge bigint, gappy int, price decimal(7, 2),
     rate decimal(7, 2), x double, day date, at timestamp, wide bigint, code string, label string, id string, note string)
   partitioned by (part int)`,
  ...Array.from(
    { length: 8 },
    (
      _,
      part,
    ) => `insert into facts partition (part = ${part}) select n, n div 6 * 977, ${keysFrom("r")}, if(r % 23 = 0, null, r), r / 7, r % 11 / 100, r / 3,
     date_add('2001-01-01', cast(r % 900 as int)), cast(n * 60000L as timestamp), r * 140737488355213L,
     ${textsFrom("r")} from seeds where part = ${part}`,
  ),
  `create table dims as select n, n * 977 as line, ${keysFrom("n")}, r, ${textsFrom("r")} from seeds where n < 1000`,
];

function drillsOn([key, least]: [string, number]): string[] {
  const range = `f.${key} between ${least + 5} and ${least + 150}`;
  const sides = [`d.n < 4`, `d.n < 150`, `d.n < 200 and d.n % 50 = 0`, `d.n < 200 and d.n % 3 = 0`];
  const join = (side: string, filter: string): string =>
    `select d.code, sum(f.price) from facts f join dims d on f.${key} = d.${key} where ${side} ${filter} group by d.code`;
  return [
    `select ${key}, count(*) from facts group by ${key}`,
    `select ${key}, sum(price) from facts f where f.n % 2 = 0 and ${range} group by ${key}`,
    `select count(*), sum(price * rate) from facts f where ${range} and gappy < 50000`,
    ...sides.flatMap((side) => [join(side, ""), join(side, "and f.code = 'c1'")]),
  ];
}

export const DRILLS: readonly string[] = [
  ...Object.entries(KEYS).flatMap(drillsOn),
  "select code, avg(price), min(x), max(tiny) from facts where day < '2003-01-01' group by code order by code",
  "select code, label, sum(gappy), count(gappy) from facts where gappy is not null group by code, label",
  "select tiny, short, sum(x) from facts where code in ('c1', 'c2', 'c3') group by tiny, short",
  "select line, sum(price) as total from facts group by line having total > 100 order by total desc limit 10",
  "select line, short, count(*) from facts group by line, short",
  "select id, sum(whole) from facts group by id order by id limit 100",
  "select wide, avg(x) from facts group by wide",
  "select note, label, day, count(*) from facts where note like '%row 1%' group by note, label, day",
  "select code, tiny, gappy, short, sum(price) from facts where tiny < 60 group by rollup(code, tiny, gappy, short)",
  "select code, count(distinct gappy) from facts group by code",
  "select count(distinct substr(id, 1, 5)), max(at) from facts",
  "select year(day), sum(case when label = 'label-1' then price else 0 end) from facts group by year(day)",
  `select a.id, a.note, a.label, b.code, b.n, sum(f.price) as total from facts f
   join dims a on f.short = a.short join dims b on f.tiny = b.n and b.n < 50 where f.gappy > b.n
   group by a.id, a.note, a.label, b.code, b.n order by a.id, b.n limit 100`,
  "select count(*), sum(d.r) from facts f join dims d on f.line = d.line and f.short = d.short",
  "select count(*), count(d.r) from facts f left join dims d on f.line = d.line",
  "select count(*) from facts f join dims d on f.label = d.label where f.tiny < 100",
  "select count(*) from facts where gappy in (select r from dims) and price > (select avg(price) from facts)",
  "select count(a.n), count(b.n) from facts a full join facts b on a.n = b.gappy where nvl(a.tiny, 0) < 100",
  `select max(place), max(total) from (select rank() over (partition by short order by price) as place,
   sum(price) over (partition by short) as total from facts where tiny < 100) t`,
  "select * from (select id, row_number() over (partition by short order by x desc) as place from facts) t where place < 3",
  "select id, x from facts where tiny < 100 order by id, x",
  "select lag(x) over (partition by wide order by at, id) from facts where tiny < 100",
  "select cast(at as date), hour(at), count(*), avg(gappy) from facts group by cast(at as date), hour(at)",
  "select short, percentile(gappy, 0.5), stddev_samp(x), size(collect_set(code)) from facts group by short",
  "select word, count(*) from facts lateral view explode(split(note, ' ')) words as word where part < 2 group by word",
  "select regexp_extract(note, 'row (..)', 1), count(*) from facts where part < 2 group by regexp_extract(note, 'row (..)', 1)",
  `select count(get_json_object(concat('{"a":', n, ',"b":{"c":"', code, '"}}'), '$.b.c')) from facts where part < 2`,
  "create table copied as select f.*, d.label as other from facts f join dims d on f.short = d.short where part < 3",
  "drop table copied",
  "select code, count(*) from (select code from facts where tiny < 20 union all select code from dims) t group by code",
];
