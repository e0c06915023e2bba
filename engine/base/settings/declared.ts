// Each setting that has an effect here: its type, our default, a line of help and, where it differs, Hive's default.
import { flag, number, oneOf, text } from "./declaration.ts";

const SESSION = {
  "hive.local.time.zone": text("LOCAL", "The zone of `current_timestamp` and of zoned timestamps."),
  "hive.int.timestamp.conversion.in.seconds": flag(
    false,
    "An integer that is cast to a timestamp counts seconds, not milliseconds.",
  ),
  "hive.test.currenttimestamp": text(undefined, "Freezes `current_timestamp` and `current_date` at this time."),
  "hive.support.sql11.reserved.keywords": flag(
    true,
    "With `false`, words such as `date` and `user` are names without backticks, as in Hive 1 and 2.",
  ),
  "glasshive.infer.tables": flag(
    false,
    "A table that does not exist is guessed from the query, which can then be planned.",
  ),
  "hive.variable.substitute": flag(true, "`${name}` is replaced by the variable's value."),
  "hive.cli.errors.ignore": flag(false, "The command line goes on after a failed statement."),
  "hive.cli.print.escape.crlf": flag(false, "The command line prints a line break in a value as `\\n`."),
  "hive.cli.print.header": flag(false, "The command line prints the columns' names above the rows."),
  "hive.resultset.use.unique.column.names": flag(true, "`SELECT *` names its columns `table.column`."),
  "glasshive.generate.seed": number(1, "GENERATE ROWS makes the same rows for the same seed."),
  "glasshive.warm.up": flag(true, "With a large table, a browser uses idle time to get ready for the first queries."),
  "glasshive.memory.budget": number(2_000_000_000, "The bytes that tables, shuffles and operators may hold together."),
};

const QUERIES = {
  "hive.groupby.position.alias": flag(false, "`GROUP BY 1` means the first column, not a constant."),
  "hive.orderby.position.alias": flag(true, "`ORDER BY 1` means the first column, not a constant."),
  "hive.groupby.orderby.position.alias": flag(undefined, "Turns on positions in both GROUP BY and ORDER BY.", false),
  "hive.remove.orderby.in.subquery": flag(true, "An ORDER BY with no LIMIT is dropped from a subquery or a view."),
  "hive.support.quoted.identifiers": oneOf("none", "column")(
    "column",
    "With `none`, a name in backticks is a regular expression over columns.",
  ),
  "hive.transform.escape.input": oneOf("error", "true", "false")(
    "error",
    "A tab or a line break on its way to a TRANSFORM script is refused, escaped, or left to shift columns.",
    "false",
  ),
  "hive.mapred.mode": text(undefined, "`strict` turns every strict check on, and any other value turns them off."),
  "hive.strict.checks.type.safety": flag(true, "Refuses to compare a BIGINT with text."),
  "hive.strict.checks.bucketing": flag(true, "Refuses LOAD DATA into a bucketed table."),
  "hive.strict.checks.orderby.no.limit": flag(false, "Refuses an ORDER BY with no LIMIT."),
  "hive.strict.checks.no.partition.filter": flag(
    false,
    "Refuses to read a partitioned table with no filter on its partitions.",
  ),
  "hive.strict.checks.cartesian.product": flag(false, "Refuses a join with no key."),
};

const TABLES = {
  "hive.txn.manager": text(
    "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
    "With `DummyTxnManager`, UPDATE, DELETE and MERGE are refused.",
    "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager",
  ),
  "hive.merge.cardinality.check": flag(true, "A MERGE fails if several rows of its source match one of its target."),
  "hive.exec.dynamic.partition": flag(true, "An INSERT may take its partitions from its rows."),
  "hive.exec.dynamic.partition.mode": text("strict", "With `strict`, such an INSERT must name its first partition."),
  "hive.exec.max.dynamic.partitions": number(undefined, "The most partitions that one INSERT may make.", 1000),
  "hive.exec.max.dynamic.partitions.pernode": number(100, "An INSERT in which one task may make more gets a finding."),
  "hive.merge.mapfiles": flag(true, "On mr, a stage merges the small files that a job with no reducers writes."),
  "hive.merge.mapredfiles": flag(false, "On mr, a stage merges the small files that reducers write."),
  "hive.merge.tezfiles": flag(false, "On tez, a stage merges the small files that an INSERT writes."),
  "hive.merge.sparkfiles": flag(false, "On spark, a stage merges the small files that an INSERT writes."),
  "hive.merge.smallfiles.avgsize": number(16_000_000, "A folder's new files are merged if they average fewer bytes."),
  "hive.merge.size.per.task": number(256_000_000, "The bytes that a merged file should reach."),
  "hive.exec.default.partition.name": text(
    "__HIVE_DEFAULT_PARTITION__",
    "The partition of rows whose key is NULL or empty.",
  ),
  "hive.exec.drop.ignorenonexistent": flag(true, "Dropping what does not exist is no error."),
  "hive.metastore.disallow.incompatible.col.type.changes": flag(
    true,
    "ALTER TABLE refuses a type that the column's values do not widen to.",
  ),
  "hive.lazysimple.extended_boolean_literal": flag(
    undefined,
    "In text files, `t`, `f`, `1` and `0` are booleans too.",
    false,
  ),
  "textinputformat.record.delimiter": text(undefined, "What ends a row of a text file, in place of a line break."),
  "mapreduce.input.linerecordreader.line.maxlength": number(
    undefined,
    "A line of a text file with this many bytes or more is left out.",
  ),
  "hive.avro.timestamp.skip.conversion": flag(
    undefined,
    "Timestamps in an Avro file that names no zone are read in UTC, not in the local zone.",
    false,
  ),
  "hive.parquet.timestamp.skip.conversion": flag(
    undefined,
    "INT96 timestamps in a Parquet file that is not from parquet-mr are read in UTC, not in the local zone.",
    false,
  ),
  "orc.force.positional.evolution": flag(
    undefined,
    "An ORC file's columns are matched by position, not by name.",
    false,
  ),
  "parquet.column.index.access": flag(
    undefined,
    "A Parquet file's columns are matched by position, not by name.",
    false,
  ),
};

const RUNNING = {
  "hive.execution.engine": oneOf("mr", "tez", "spark")("tez", "How a plan is cut into stages and vertices.", "mr"),
  "hive.execution.mode": oneOf("container", "llap")(
    "llap",
    "On tez, whether each query starts with new workers or keeps them.",
    "container",
  ),
  "hive.llap.execution.mode": oneOf(
    "none",
    "map",
    "all",
    "only",
    "auto",
  )("all", "With `none`, each query starts with new workers.", "none"),
  "hive.exec.mode.local.auto": flag(false, "On mr, one worker runs all the tasks of a small job."),
  "hive.exec.mode.local.auto.inputbytes.max": number(134_217_728, "The most bytes that such a job may read."),
  "hive.exec.mode.local.auto.input.files.max": number(4, "The most files that such a job may read."),
  "hive.exec.parallel": flag(true, "Stages that do not depend on each other run at the same time.", false),
  "hive.exec.parallel.thread.number": number(undefined, "The most stages that do.", 8),
  "hive.tez.container.size": number(-1, "On tez, a task's megabytes, for findings. With -1, a map task's are taken."),
  "mapreduce.map.memory.mb": number(1024, "A map task's megabytes. A map join that needs more gets a finding."),
  "mapreduce.job.maps": number(-1, "How many map tasks a scan should get. With -1, its size decides."),
  "mapreduce.job.reduces": number(-1, "How many reducers a shuffle gets. With -1, its size decides."),
  "hive.input.format": text(
    "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat",
    "On mr and spark, `HiveInputFormat` gives each file map tasks of its own.",
  ),
  "mapreduce.input.fileinputformat.split.maxsize": number(256_000_000, "The most bytes for one map task."),
  "mapreduce.input.fileinputformat.split.minsize": number(1, "The fewest bytes for one map task."),
  "tez.grouping.min-size": number(undefined, "On tez, the fewest bytes that splits are grouped into.", 52_428_800),
  "tez.grouping.max-size": number(undefined, "On tez, the most bytes that splits are grouped into.", 1_073_741_824),
  "tez.grouping.split-count": number(undefined, "On tez, how many such groups a scan gets, whatever their size."),
  "hive.exec.reducers.bytes.per.reducer": number(
    8_000_000,
    "The bytes for one reducer. Its hash table should stay near the processor's cache.",
    256_000_000,
  ),
  "hive.exec.reducers.max": number(
    32,
    "The most reducers for one shuffle. Each task has a fixed cost, and a tab has few cores.",
    1009,
  ),
  "hive.tez.auto.reducer.parallelism": flag(
    true,
    "A shuffle of a large table gets as many reducers as its real size is worth, since estimates are often far out.",
    false,
  ),
  "glasshive.skip.idle.vertices": flag(
    true,
    "On tez, with a large table, a vertex does not run if an empty input leaves it nothing to do.",
  ),
  "hive.optimize.index.filter": flag(
    true,
    "A scan of a large table leaves out the blocks whose least and greatest values rule them out, as with ORC.",
    false,
  ),
  "hive.map.aggr": flag(true, "Map tasks aggregate their rows before the shuffle."),
  "hive.map.aggr.hash.min.reduction": number(
    0.9,
    "A map task stops aggregating if its groups are more than this share of its rows.",
    0.5,
  ),
  "hive.groupby.mapaggr.checkinterval": number(60_000, "After how many rows it looks at that share.", 100_000),
  "hive.groupby.skewindata": flag(
    false,
    "GROUP BY takes two shuffles, the first of which spreads a hot key over all reducers.",
  ),
  "hive.new.job.grouping.set.cardinality": number(
    30,
    "More grouping sets than this are made after a shuffle of their own.",
  ),
};

const OPTIMIZER = {
  "hive.materializedview.rewriting": flag(true, "A query reads a materialized view that holds what it needs."),
  "hive.materializedview.rewriting.time.window": text(
    "0min",
    "For this long after it was built, a materialized view is used even if it is stale. With `-1min`, it always is.",
  ),
  "glasshive.planner": oneOf(
    "auto",
    "hive",
    "fast",
  )(
    "auto",
    "`hive` takes Hive's estimates, decisions and default sizes, and `fast` what runs quickest here. `auto` is `hive` for a query that reads a table with declared statistics.",
  ),
  "hive.stats.fetch.column.stats": flag(false, "The `hive` planner's estimates use the columns' statistics."),
  "hive.stats.join.factor": number(1.1, "Without them, a join is taken to give this many times its largest input."),
  "hive.stats.deserialization.factor": number(10, "How many times larger rows are taken to be than their files."),
  "glasshive.optimize.rule.timeout": number(3000, "The milliseconds that a rule of yours may take to look at a plan."),
  "glasshive.optimize.last.step": number(
    -1,
    "Runs the plan as it stood after this step: 0 for as written, -1 for all steps.",
  ),
  "hive.cbo.enable": flag(true, "The rules that belong to Hive's cost-based optimizer may run."),
  "hive.optimize.distinct.rewrite": flag(
    true,
    "Off mr, several DISTINCT counts are planned as the cost-based optimizer plans them.",
  ),
  "hive.optimize.constant.propagation": flag(true, "Expressions of constants are worked out once."),
  "hive.optimize.point.lookup": flag(true, "Many equalities joined by OR become an IN."),
  "hive.optimize.point.lookup.min": number(31, "The fewest equalities that do."),
  "hive.optimize.ppd": flag(true, "Filters move toward the scans."),
  "hive.optimize.ppd.windowing": flag(
    true,
    "Under a filter on a rank, each task sends only the leaders of each partition.",
  ),
  "hive.ppd.recognizetransivity": flag(true, "A filter on a join key is copied to the other inputs."),
  "glasshive.optimize.join.keys": flag(true, "An equality in WHERE becomes the key of a join that has none."),
  "glasshive.optimize.outer.join": flag(true, "An outer join whose padded rows a filter drops becomes an inner join."),
  "glasshive.optimize.implied.filters": flag(true, "An OR over several tables gives each table a filter of its own."),
  "glasshive.optimize.partition.pruning": flag(true, "A scan reads only the partitions that its filter allows."),
  "hive.compute.query.using.stats": flag(true, "A count, min or max of a whole table is answered from its statistics."),
  "hive.multigroupby.singlereducer": flag(
    true,
    "Branches of a multi-insert that group by the same keys share a shuffle.",
  ),
  "hive.tez.dynamic.semijoin.reduction": flag(
    true,
    "Rows that cannot match a later join are dropped before they are grouped or shuffled.",
  ),
  "hive.tez.bigtable.minsize.semijoin.reduction": number(
    100_000_000,
    "The `hive` planner does that, with a Bloom filter, only to a scan of this many rows.",
  ),
  "hive.tez.dynamic.semijoin.reduction.threshold": number(0.5, "The share of those rows that the filter must save."),
  "hive.tez.max.bloom.filter.entries": number(100_000_000, "The most keys that it may hold."),
  "hive.disable.unsafe.external.table.operations": flag(true, "A join of an external table gets no such filter."),
  "hive.optimize.shared.work": flag(true, "On tez, work that a plan repeats is done once."),
  "hive.optimize.shared.work.extended": flag(true, "The `hive` planner also shares what follows equal shuffles."),
  "hive.combine.equivalent.work.optimization": flag(true, "On spark, the `hive` planner runs equal vertices once."),
  "hive.optimize.semijoin.conversion": flag(
    true,
    "The `hive` planner turns a join that only tests for a key into a semi join.",
  ),
  "glasshive.optimize.join.order": flag(true, "Joins are reordered to leave few rows early."),
  "glasshive.optimize.column.pruning": flag(true, "Columns that nothing uses are not read."),
  "glasshive.optimize.set.operations": flag(true, "A large INTERSECT or EXCEPT shuffles its rows once."),
  "hive.optimize.groupby": flag(true, "GROUP BY may use a table's buckets."),
  "hive.map.groupby.sorted": flag(true, "GROUP BY on a table's bucketed and sorted columns needs no shuffle."),
  "hive.optimize.countdistinct": flag(
    true,
    "On tez, a DISTINCT count with no GROUP BY is spread over several reducers.",
  ),
  "hive.ignore.mapjoin.hint": flag(true, "The MAPJOIN hint is passed over."),
  "glasshive.optimize.join.split": flag(true, "A join of several inputs is split if a part of it can be a map join."),
  "hive.auto.convert.join": flag(true, "A small input of a join is broadcast, and the large one is not shuffled."),
  "hive.auto.convert.join.noconditionaltask": flag(true, "Map joins are chosen when the plan is made."),
  "hive.auto.convert.join.noconditionaltask.size": number(
    50_000_000,
    "The most bytes to broadcast. Each worker builds their hash table once per query, which costs far less than a shuffle of the large side.",
    10_000_000,
  ),
  "hive.mapjoin.smalltable.filesize": number(
    undefined,
    "On mr, a join's small inputs are broadcast up to this many bytes too.",
    25_000_000,
  ),
  "hive.tez.cartesian-product.enabled": flag(false, "On tez, the `hive` planner makes no map join of a cross product."),
  "hive.merge.nway.joins": flag(true, "Shuffle joins on the same keys become one."),
  "hive.convert.join.bucket.mapjoin.tez": flag(true, "On tez, a task of a map join gets only the matching buckets."),
  "hive.optimize.bucketmapjoin": flag(false, "Off tez, a task of a map join gets only the matching buckets."),
  "hive.auto.convert.sortmerge.join": flag(
    true,
    "Tables that are bucketed and sorted by the key are joined with nothing sent.",
  ),
  "hive.optimize.bucketmapjoin.sortedmerge": flag(false, "Off tez, such tables may be joined so."),
  "hive.reorder.nway.joins": flag(true, "A shuffle join streams the input that STREAMTABLE names, or the largest."),
  "hive.optimize.skewjoin": flag(false, "Off tez, the hot keys of a join go through a map join."),
  "hive.skewjoin.key": number(100_000, "The rows over which a key is hot."),
  "hive.optimize.skewjoin.compiletime": flag(false, "Off tez, the keys that SKEWED BY names get a join of their own."),
  "hive.optimize.sort.dynamic.partition": flag(
    false,
    "Rows are shuffled by their dynamic partition, so that each partition gets one file.",
  ),
  "hive.optimize.union.remove": flag(
    false,
    "On mr, the inputs of a last UNION ALL write its rows, with no job after them.",
  ),
  "hive.optimize.reducededuplication": flag(true, "Two shuffles in a row become one where their keys allow."),
  "hive.optimize.reducededuplication.min.reducer": number(
    4,
    "They stay apart if the merged one would have fewer reducers.",
  ),
  "hive.optimize.correlation": flag(false, "On mr, joins and GROUP BYs on the same key share one job."),
  "glasshive.optimize.merge.operators": flag(true, "Two selects or two filters in a row become one."),
  "hive.optimize.remove.identity.project": flag(true, "A select that changes nothing goes."),
  "glasshive.optimize.null.tests": flag(
    true,
    "A test of a map join's key for NULL goes, if it drops few of many rows.",
  ),
  "glasshive.optimize.probe.first": flag(
    true,
    "A map join that drops most rows goes ahead of a filter that drops few.",
  ),
  "glasshive.optimize.grouping.sets.late": flag(
    true,
    "Grouping sets are made from the finest groups, if those are few.",
  ),
  "glasshive.optimize.aggregate.pushdown": flag(
    true,
    "Many rows are grouped by a map join's key before they are joined.",
  ),
  "hive.limit.pushdown.memory.usage": number(
    0.1,
    "Above 0, each task sends only its first rows under ORDER BY with LIMIT.",
  ),
  "hive.optimize.sampling.orderby": flag(true, "A large ORDER BY is sorted by several reducers, a range each.", false),
  "hive.optimize.null.scan": flag(true, "`WHERE false` and `LIMIT 0` read nothing."),
  "hive.tez.dynamic.partition.pruning": flag(
    true,
    "On tez, a scan waits for the other side of its join, and reads only the partitions that match.",
  ),
  "hive.spark.dynamic.partition.pruning": flag(
    false,
    "On spark, a scan waits for the other side of its join, and reads only the partitions that match.",
  ),
  "hive.fetch.task.conversion": oneOf("none", "minimal", "more")("more", "Which simple queries run with no job."),
  "hive.fetch.task.conversion.threshold": number(1_073_741_824, "The most bytes that such a query may read."),
  "hive.fetch.task.aggr": flag(false, "With no GROUP BY, the fetch task merges the map tasks' aggregates."),
  "glasshive.optimize.combiner": flag(false, "Map tasks' partial aggregates are merged in groups before the shuffle."),
  "glasshive.optimize.combiner.tasks": number(4, "How many map tasks make such a group."),
};

export const SETTING_GROUPS = {
  Session: SESSION,
  Queries: QUERIES,
  "Tables and files": TABLES,
  Running: RUNNING,
  Optimizer: OPTIMIZER,
};
export const DECLARED = { ...SESSION, ...QUERIES, ...TABLES, ...RUNNING, ...OPTIMIZER };

export const OLD_NAMES: ReadonlyMap<string, string> = new Map([
  ["mapred.map.tasks", "mapreduce.job.maps"],
  ["mapred.reduce.tasks", "mapreduce.job.reduces"],
  ["mapred.min.split.size", "mapreduce.input.fileinputformat.split.minsize"],
  ["mapred.max.split.size", "mapreduce.input.fileinputformat.split.maxsize"],
]);
