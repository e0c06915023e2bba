// Tables and scripts for the tests of the optimizer's rules.
import { afterAll, beforeAll } from "vitest";
import { createSession } from "../node/index.ts";
import type { Inspection } from "../plan/inspection.ts";
import type { Session } from "../session/api.ts";
import type { Result } from "../session/result.ts";
import { validatingPlans } from "./valid-plans.ts";

const TABLES = `
  CREATE TABLE big (k int, v int, tags array<string>);
  INSERT INTO big SELECT pos % 200, pos, array('a', 'b') FROM (SELECT posexplode(split(space(1999), ' '))) t;
  CREATE TABLE mid (k int, g int);
  INSERT INTO mid SELECT DISTINCT k, k % 4 FROM big;
  CREATE TABLE small (g int, name string);
  INSERT INTO small VALUES (0, 'a'), (1, 'b'), (2, 'c'), (3, 'd');
  CREATE TABLE days (v int) PARTITIONED BY (ds string);
  INSERT INTO days PARTITION (ds = 'mon') VALUES (1), (2);
  INSERT INTO days PARTITION (ds = 'tue') VALUES (3);
  CREATE TABLE vast AS SELECT k, v FROM big;
  ALTER TABLE vast SET TBLPROPERTIES ('numRows' = '100000000');
  CREATE TABLE four (k int, v int) CLUSTERED BY (k) SORTED BY (k) INTO 4 BUCKETS;
  INSERT INTO four SELECT k, v FROM big;
  CREATE TABLE two (k int, g int) CLUSTERED BY (k) SORTED BY (k) INTO 2 BUCKETS;
  INSERT INTO two SELECT * FROM mid;
  CREATE TABLE three (k int, g int) CLUSTERED BY (k) INTO 3 BUCKETS;
  INSERT INTO three SELECT * FROM mid;
  CREATE TABLE late AS SELECT * FROM mid;
  ALTER TABLE late CLUSTERED BY (k) SORTED BY (k) INTO 2 BUCKETS;
  CREATE TABLE labels AS SELECT v - v % 7 DIV 6 AS v, concat('n', v % 1500) AS name FROM big;
  CREATE TABLE marked (k int, v int) SKEWED BY (k) ON (7, 8);
  INSERT INTO marked SELECT nullif(k, 9), v FROM big;
  CREATE TABLE spread (k int) PARTITIONED BY (g int);
  CREATE TABLE holidays AS SELECT 'tue' AS ds;
  CREATE TABLE lopsided AS SELECT if(v < 1500, 7, k) AS k, v FROM big;`;

/** One session for a file's tests. `inspect` starts from the default settings, with the fast planner. */
export function withRuleTables(): {
  execute: (script: string) => Promise<Result>;
  inspect: (script: string) => Promise<Inspection>;
} {
  validatingPlans();

  let session: Session;
  beforeAll(async () => {
    session = await createSession({ workers: 0 });
    await session.execute(TABLES);
  });
  afterAll(() => session.close());
  return {
    execute: (script) => session.execute(script),
    inspect: async (script) => (await session.execute(`RESET; SET glasshive.planner=fast; ${script}`)).inspection!,
  };
}

export const SHUFFLE = "SET hive.auto.convert.join=false;";
const MR = `${SHUFFLE} SET hive.execution.engine=mr;`;
const CORRELATE = `${MR} SET hive.optimize.correlation=true;`;
const SKEW = `${MR} SET hive.optimize.skewjoin=true; SET hive.skewjoin.key=500; SET mapreduce.job.reduces=4;`;
const COMBINE = "SET glasshive.optimize.combiner=true; SET mapreduce.job.maps=8;";
const SUMS = "(SELECT k, sum(v) AS n FROM big GROUP BY k) t";
const RANKED = (calls: string): string =>
  `SELECT v FROM (SELECT v, ${calls} FROM big WINDOW w AS (PARTITION BY k ORDER BY v DESC)) t`;
const HINTS = `${SHUFFLE} SET hive.execution.engine=mr; SET hive.ignore.mapjoin.hint=false;`;

/** For each rule: scripts in which it fires, and scripts in which it must not. */
export const CASES: Record<string, { fires: string[]; holds: string[] }> = {
  ConstantPropagate: {
    fires: ["SELECT k FROM big WHERE v > 10 * 5", "SELECT k FROM big WHERE 1 < 2", "SELECT k + 1 FROM big WHERE k = 4"],
    holds: ["SELECT rand() FROM small", "SELECT if(g > 9, assert_true(false), NULL) FROM small"],
  },
  PointLookupOptimizer: {
    fires: ["SET hive.optimize.point.lookup.min=3; SELECT v FROM big WHERE k = 1 OR 2 = k OR k = 7"],
    holds: ["SET hive.optimize.point.lookup.min=3; SELECT v FROM big WHERE k = 1 OR v = 2 OR k = 7"],
  },
  JoinKeysFromWhere: {
    fires: ["SELECT v FROM big b, mid m WHERE b.k = m.k"],
    holds: ["SELECT v FROM big b, mid m WHERE b.k < m.k"],
  },
  PredicatePushDown: {
    fires: [
      "SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE g = 1 AND v < 9",
      "SELECT v FROM big b, mid m WHERE (b.k = m.k AND v < g) OR (b.k = m.k AND v > 9 * g)",
      "SELECT k, count(*) FROM big GROUP BY k HAVING k < 3 AND count(*) > 1",
      "SELECT * FROM (SELECT k FROM big UNION ALL SELECT g FROM small) u WHERE k = 1",
      "SELECT * FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY v) AS r FROM big) w WHERE k = 1",
      "SELECT * FROM (SELECT k, rank() OVER (ORDER BY v) AS r FROM big) w WHERE k = 1",
      "SELECT tag FROM big LATERAL VIEW explode(tags) t AS tag WHERE k = 1 AND tag = 'a'",
    ],
    holds: [
      "SELECT m.k FROM mid m LEFT JOIN small s ON m.k = s.g WHERE s.name IS NULL",
      "SELECT m.k FROM mid m LEFT JOIN small s ON m.k = s.g AND m.g = 1",
      "SELECT k, count(*) FROM big GROUP BY k WITH ROLLUP HAVING k IS NULL",
      "SELECT * FROM (SELECT k FROM big) t WHERE k > 1 AND rand() < 0.5",
    ],
  },
  OuterJoinSimplify: {
    fires: ["SELECT m.k FROM mid m FULL JOIN small s ON m.k = s.g WHERE s.name = 'a'"],
    holds: ["SELECT m.k FROM mid m LEFT JOIN small s ON m.k = s.g WHERE s.name = 'a' OR m.g = 1"],
  },
  PredicateTransitivePropagate: {
    fires: ["SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE m.k < 5"],
    holds: ["SELECT v FROM big b LEFT JOIN mid m ON b.k = m.k AND m.k < 5"],
  },
  ImpliedFilter: {
    fires: ["SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE (g = 1 AND v < 9) OR (g = 2 AND v > 1990)"],
    holds: ["SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE g = 1 OR v < 9"],
  },
  PartitionPruner: {
    fires: ["SELECT v FROM days WHERE upper(ds) = 'TUE'"],
    holds: ["SELECT v FROM days WHERE ds = 'tue' OR v = 1"],
  },
  PartitionConditionRemover: {
    fires: ["SELECT v FROM days WHERE ds = 'mon' AND v = 1"],
    holds: ["SELECT v FROM days WHERE ds = 'tue' OR v = 1"],
  },
  MaterializedViewRewrite: {
    fires: [
      `CREATE TABLE ledger STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT k, v FROM big;
      CREATE MATERIALIZED VIEW totals AS SELECT k, sum(v) AS total FROM ledger WHERE k > 5 GROUP BY k;
      SELECT sum(v) FROM ledger WHERE k > 9`,
    ],
    holds: ["SELECT sum(v) FROM ledger", "DELETE FROM ledger WHERE k = 10; SELECT sum(v) FROM ledger WHERE k > 9"],
  },
  StatsOptimizer: {
    fires: ["SELECT count(*) FROM vast"],
    holds: ["SELECT count(k) FROM big", "SELECT count(*) FROM big WHERE k = 1"],
  },
  MultiGroupBy: {
    fires: [
      `FROM big INSERT INTO mid SELECT k, max(v) GROUP BY k INSERT INTO small SELECT k, count(DISTINCT v) WHERE v < 9 GROUP BY k`,
    ],
    holds: [
      "FROM big INSERT INTO mid SELECT k, max(v) GROUP BY k INSERT INTO small SELECT v, count(*) GROUP BY v",
      "FROM vast INSERT INTO mid SELECT k, max(v) GROUP BY k INSERT INTO small SELECT k, count(*) GROUP BY k",
    ],
  },
  SetOperationMerge: {
    fires: [
      "SELECT k, v % 3 FROM vast INTERSECT SELECT k, g FROM mid",
      "SELECT k % 7 FROM vast EXCEPT ALL SELECT g FROM mid",
      "SELECT nullif(k, 5) FROM vast EXCEPT SELECT nullif(g, 1) FROM mid",
    ],
    holds: ["SELECT k FROM big INTERSECT SELECT k FROM mid", "SELECT k FROM vast INTERSECT ALL SELECT g FROM mid"],
  },
  CountDistinctRewrite: {
    fires: ["SELECT count(DISTINCT k), avg(v) FROM big"],
    holds: ["SELECT count(DISTINCT k), count(DISTINCT v) FROM big", "SELECT count(DISTINCT v) FROM big GROUP BY k"],
  },
  JoinSplit: {
    fires: ["SELECT v FROM big b JOIN small s ON b.k = s.g FULL JOIN mid m ON b.k = m.k"],
    holds: ["SELECT v FROM big b JOIN small s ON b.k = s.g LEFT JOIN mid m ON b.k = m.k"],
  },
  SemiJoinReduction: {
    fires: ["SELECT name, n FROM small s JOIN (SELECT k, sum(v) AS n FROM vast GROUP BY k) t ON s.g = t.k"],
    holds: ["SELECT g, n FROM mid m JOIN (SELECT k, sum(v) AS n FROM vast GROUP BY k) t ON m.k = t.k"],
  },
  SharedWorkOptimizer: {
    fires: [
      `WITH t AS (SELECT k, sum(v) AS n, min(v) AS m FROM vast GROUP BY k) SELECT k FROM t WHERE n = (SELECT max(n) FROM t)`,
    ],
    holds: [
      "SELECT max(v) FROM vast WHERE k = 1 UNION ALL SELECT max(v) FROM vast WHERE k = 2",
      "WITH t AS (SELECT max(rand()) AS r FROM vast) SELECT * FROM t UNION ALL SELECT * FROM t",
    ],
  },
  CostBasedJoinOrder: {
    fires: [
      "SELECT v FROM big b JOIN mid m ON b.k = m.k JOIN small s ON m.g = s.g WHERE name = 'a'",
      "SELECT v FROM big b, small s, mid m WHERE b.k = m.k AND m.g = s.g",
    ],
    holds: ["SELECT v FROM big b LEFT JOIN mid m ON b.k = m.k LEFT JOIN small s ON m.g = s.g"],
  },
  ColumnPruner: {
    fires: ["SELECT k FROM (SELECT k, max(v) AS top FROM big GROUP BY k) t"],
    holds: ["SELECT * FROM small"],
  },
  MapJoinProcessor: {
    fires: [`${HINTS} SELECT /*+ MAPJOIN(m) */ name FROM small s JOIN mid m ON m.g = s.g`],
    holds: [`${HINTS} SELECT /*+ MAPJOIN(s) */ name FROM small s LEFT JOIN mid m ON m.g = s.g`],
  },
  ConvertJoinMapJoin: {
    fires: ["SELECT name FROM small s JOIN mid m ON m.g = s.g"],
    holds: [
      "SELECT name FROM small s FULL JOIN mid m ON m.g = s.g",
      "SET hive.auto.convert.join.noconditionaltask.size=10; SELECT name FROM small s JOIN mid m ON m.g = s.g",
    ],
  },
  JoinMerge: {
    fires: [`${SHUFFLE} SELECT v FROM big b, mid m, small s WHERE b.k = m.k AND m.k = s.g`],
    holds: [`${SHUFFLE} SELECT v FROM big b JOIN mid m ON b.k = m.k JOIN small s ON m.g = s.g`],
  },
  JoinReorder: {
    fires: [`${SHUFFLE} SELECT v FROM big b JOIN mid m ON b.k = m.k`],
    holds: [`${SHUFFLE} SELECT /*+ STREAMTABLE(m) */ v FROM big b JOIN mid m ON b.k = m.k`],
  },
  ReduceSinkDeDuplication: {
    fires: [
      "SELECT k, count(*) FROM (SELECT DISTINCT k, v FROM big) d GROUP BY k",
      "SELECT * FROM (SELECT k FROM mid CLUSTER BY k) t ORDER BY k DESC",
      "SET hive.optimize.reducededuplication.min.reducer=1; SELECT k, count(*) FROM big GROUP BY k ORDER BY k DESC",
      "SELECT * FROM (SELECT k, g FROM mid CLUSTER BY k, g) t DISTRIBUTE BY k",
      `${SHUFFLE} SET hive.auto.convert.join.noconditionaltask=false; SET hive.convert.join.bucket.mapjoin.tez=false;
        SELECT b.k, count(*) FROM big b JOIN mid m ON b.k = m.k GROUP BY b.k`,
    ],
    holds: [
      "SELECT n, count(*) FROM (SELECT k, count(*) AS n FROM big GROUP BY k) d GROUP BY n",
      "SELECT k, count(*) FROM big GROUP BY k ORDER BY k",
    ],
  },
  NonBlockingOpDeDup: {
    fires: ["SELECT w * 2 FROM (SELECT v + 1 AS w FROM big) t"],
    holds: ["SELECT w * w FROM (SELECT v + 1 AS w FROM big) t"],
  },
  IdentityProjectRemover: { fires: ["SELECT * FROM small"], holds: ["SELECT g FROM small WHERE name = 'a'"] },
  LimitPushdown: {
    fires: ["SELECT v FROM big ORDER BY v DESC LIMIT 2, 3"],
    holds: ["SELECT k FROM big GROUP BY k LIMIT 3"],
  },
  SamplingOptimizer: {
    fires: ["SELECT v FROM vast ORDER BY k DESC, v"],
    holds: ["SELECT v FROM vast ORDER BY k LIMIT 5", "SELECT v FROM big ORDER BY k"],
  },
  NullScanOptimizer: {
    fires: ["SELECT k FROM big WHERE 1 = 0", "SELECT k FROM big ORDER BY v LIMIT 0"],
    holds: ["SELECT k FROM big WHERE k < 0"],
  },
  SimpleFetchOptimizer: {
    fires: ["SELECT k + 1 FROM big WHERE v = 1"],
    holds: ["SET hive.fetch.task.conversion=minimal; SELECT k FROM big WHERE v = 1"],
  },
  SimplePredicatePushDown: {
    fires: [`${RANKED("rank() OVER w AS r")} WHERE r <= 2`, `${RANKED("rank() OVER w AS r")} WHERE 1 = r`],
    holds: [
      `${RANKED("rank() OVER w AS r, lead(v) OVER w AS next")} WHERE r <= 2 AND next > 0`,
      `${RANKED("rank() OVER w AS r")} WHERE r < 9`,
    ],
  },
  GroupByOptimizer: {
    fires: ["SELECT k, avg(v) FROM four GROUP BY k"],
    holds: [
      "SELECT v, count(*) FROM four GROUP BY v",
      "SELECT k, count(*) FROM three GROUP BY k",
      "SELECT k, count(*) FROM late GROUP BY k",
    ],
  },
  BucketMapJoinOptimizer: {
    fires: [
      "SELECT v, g FROM four f JOIN two t ON f.k = t.k",
      "SET hive.auto.convert.join.noconditionaltask.size=1000; SELECT v, g FROM four f JOIN two t ON f.k = t.k",
      `${HINTS} SET hive.optimize.bucketmapjoin=true; SELECT /*+ MAPJOIN(t) */ v FROM four f JOIN two t ON f.k = t.k`,
    ],
    holds: [
      "SELECT v FROM four f JOIN three t ON f.k = t.k",
      "SELECT v FROM four f JOIN two t ON f.k = t.g",
      "SELECT v FROM four f JOIN late t ON f.k = t.k",
    ],
  },
  SortedMergeBucketMapJoinOptimizer: {
    fires: [
      "SELECT v, g FROM four f FULL JOIN two t ON f.k = t.k",
      `${MR} SET hive.optimize.bucketmapjoin.sortedmerge=true; SELECT v FROM four f JOIN two t ON f.k = t.k`,
    ],
    holds: ["SELECT a.g FROM three a FULL JOIN three b ON a.k = b.k"],
  },
  DeclaredSkewJoin: {
    fires: [
      "SET hive.execution.engine=mr; SET hive.optimize.skewjoin.compiletime=true; SELECT v, g FROM marked m LEFT JOIN mid ON m.k = mid.k",
    ],
    holds: [
      "SET hive.optimize.skewjoin.compiletime=true; SELECT v, g FROM marked m JOIN mid ON m.k = mid.k",
      "SET hive.execution.engine=mr; SET hive.optimize.skewjoin.compiletime=true; SELECT k FROM marked JOIN small ON v = g",
    ],
  },
  SortedDynPartitionOptimizer: {
    fires: [
      "SET hive.exec.dynamic.partition.mode=nonstrict; SET hive.optimize.sort.dynamic.partition=true; INSERT OVERWRITE TABLE spread PARTITION (g) SELECT k, g FROM mid",
    ],
    holds: [
      "SET hive.exec.dynamic.partition.mode=nonstrict; SET hive.optimize.sort.dynamic.partition=true; INSERT OVERWRITE TABLE spread PARTITION (g) SELECT k, g FROM mid WHERE g = 1",
    ],
  },
  SkewJoinOptimizer: {
    fires: [`${SKEW} SELECT v, g FROM lopsided l JOIN mid m ON l.k = m.k`],
    holds: [
      `${SKEW} SELECT v FROM big b JOIN mid m ON b.k = m.k`,
      `${SKEW} SELECT v FROM lopsided l LEFT JOIN mid m ON l.k = m.k`,
    ],
  },
  CorrelationOptimizer: {
    fires: [
      `${CORRELATE} SELECT g, n FROM ${SUMS} JOIN mid m ON t.k = m.k`,
      `${CORRELATE} SELECT b.k, count(*) FROM big b JOIN mid m ON b.k = m.k GROUP BY b.k`,
    ],
    holds: [`${CORRELATE} SELECT g FROM ${SUMS} JOIN mid m ON t.n = m.k`],
  },
  DynamicPartitionPruningOptimization: {
    fires: ["SELECT v FROM days d JOIN holidays h ON d.ds = h.ds"],
    holds: ["SELECT v FROM days d LEFT JOIN holidays h ON d.ds = h.ds"],
  },
  SimpleFetchAggregation: {
    fires: ["SET hive.fetch.task.aggr=true; SELECT avg(v) + 1 FROM big"],
    holds: ["SET hive.fetch.task.aggr=true; SELECT sum(DISTINCT v) FROM big"],
  },
  NullTestRemover: {
    fires: ["SELECT v, name FROM vast JOIN small s ON vast.k = s.g"],
    holds: [
      "SELECT v, name FROM vast LEFT JOIN small s ON vast.k = s.g WHERE vast.k IS NOT NULL",
      "SELECT v, name FROM vast JOIN small s ON vast.k <=> s.g WHERE vast.k IS NOT NULL",
    ],
  },
  ProbeFirst: {
    fires: ["SELECT v, name FROM vast JOIN small s ON vast.k = s.g WHERE v > 100"],
    holds: [
      "SELECT v, name FROM vast JOIN small s ON vast.k = s.g WHERE v < 100",
      "SELECT v, name FROM vast LEFT JOIN small s ON vast.k = s.g WHERE v > 100",
    ],
  },
  GroupingSetsLate: {
    fires: [
      `SELECT k % 3, k % 2, grouping__id, sum(v), avg(v), count(*) FROM vast GROUP BY k % 3, k % 2 WITH ROLLUP`,
      `SELECT k, max(v) FROM vast WHERE v + k < 0 OR v > 5 GROUP BY k GROUPING SETS (k, k, ())`,
    ],
    holds: [`SELECT k, size(collect_set(v)) FROM vast GROUP BY k WITH ROLLUP`, `SELECT k, sum(v) FROM vast GROUP BY k`],
  },
  AggregatePushDown: {
    fires: [
      `SELECT name, sum(k), avg(k), count(*) FROM vast JOIN labels l ON vast.v = l.v GROUP BY name`,
      `SELECT name, max(k + 1) FROM vast LEFT JOIN labels l ON vast.v + 1 = l.v GROUP BY name WITH ROLLUP`,
    ],
    holds: [
      `SELECT name, sum(k + l.v) FROM vast JOIN labels l ON vast.v = l.v GROUP BY name`,
      `SELECT name, size(collect_list(k)) FROM vast JOIN labels l ON vast.v = l.v GROUP BY name`,
    ],
  },
  Combiner: {
    fires: [`${COMBINE} SELECT k, avg(v) FROM big GROUP BY k`],
    holds: [`${COMBINE} SELECT v, count(*) FROM big GROUP BY v`],
  },
};
