/** The settings that have an effect here. A value that differs from Hive's has Hive's beside it. */
export const DEFAULTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "hive.execution.engine": "tez", // mr
    "hive.execution.mode": "llap", // container
    "hive.llap.execution.mode": "all", // none
    "hive.exec.mode.local.auto": "false",
    "hive.exec.mode.local.auto.inputbytes.max": "134217728",
    "hive.exec.mode.local.auto.input.files.max": "4",
    "hive.local.time.zone": "LOCAL",
    "hive.int.timestamp.conversion.in.seconds": "false",
    "hive.variable.substitute": "true",
    "hive.cli.print.header": "false",
    "hive.resultset.use.unique.column.names": "true",

    "hive.map.aggr": "true",
    "hive.map.aggr.hash.min.reduction": "0.9", // 0.5
    "hive.groupby.mapaggr.checkinterval": "60000", // 100000
    "hive.groupby.skewindata": "false",
    "hive.groupby.position.alias": "false",
    "hive.orderby.position.alias": "true",
    "hive.new.job.grouping.set.cardinality": "30",
    "hive.merge.nway.joins": "true",
    "hive.remove.orderby.in.subquery": "true",
    "hive.support.quoted.identifiers": "column",
    "hive.transform.escape.input": "error", // false

    "hive.strict.checks.type.safety": "true",
    "hive.strict.checks.bucketing": "true",
    "hive.strict.checks.orderby.no.limit": "false",
    "hive.strict.checks.no.partition.filter": "false",
    "hive.strict.checks.cartesian.product": "false",
    "hive.exec.dynamic.partition": "true",
    "hive.exec.dynamic.partition.mode": "strict",
    "hive.exec.drop.ignorenonexistent": "true",
    "hive.metastore.disallow.incompatible.col.type.changes": "true",
    "hive.exec.default.partition.name": "__HIVE_DEFAULT_PARTITION__",

    "hive.cbo.enable": "true",
    "hive.optimize.ppd": "true",
    "hive.optimize.constant.propagation": "true",
    "hive.ppd.recognizetransivity": "true",
    "hive.optimize.reducededuplication": "true",
    "hive.optimize.reducededuplication.min.reducer": "4",
    "hive.optimize.correlation": "false",
    "hive.optimize.ppd.windowing": "true",
    "hive.optimize.groupby": "true",
    "hive.map.groupby.sorted": "true",
    "hive.optimize.bucketmapjoin": "false",
    "hive.optimize.bucketmapjoin.sortedmerge": "false",
    "hive.convert.join.bucket.mapjoin.tez": "true",
    "hive.auto.convert.sortmerge.join": "true",
    "hive.optimize.skewjoin": "false",
    "hive.skewjoin.key": "100000",
    "hive.tez.dynamic.partition.pruning": "true",
    "hive.spark.dynamic.partition.pruning": "false",
    "hive.tez.dynamic.semijoin.reduction": "true",
    "hive.optimize.countdistinct": "true",
    "hive.optimize.point.lookup": "true",
    "hive.optimize.point.lookup.min": "31",
    "hive.multigroupby.singlereducer": "true",
    "hive.optimize.remove.identity.project": "true",
    "hive.optimize.sampling.orderby": "true", // false
    "hive.optimize.shared.work": "true",
    "hive.optimize.index.filter": "true", // false
    "hive.optimize.null.scan": "true",
    "hive.reorder.nway.joins": "true",
    "hive.limit.pushdown.memory.usage": "0.1",
    "hive.compute.query.using.stats": "true",
    "hive.ignore.mapjoin.hint": "true",
    "hive.auto.convert.join": "true",
    "hive.auto.convert.join.noconditionaltask": "true",
    "hive.auto.convert.join.noconditionaltask.size": "50000000", // 10000000
    "hive.fetch.task.conversion": "more",
    "hive.fetch.task.conversion.threshold": "1073741824",
    "hive.fetch.task.aggr": "false",
    "glasshive.optimize.combiner": "false",
    "glasshive.optimize.combiner.tasks": "4",
    "glasshive.optimize.last.step": "-1",
    "glasshive.optimize.column.pruning": "true",
    "glasshive.optimize.partition.pruning": "true",
    "glasshive.optimize.merge.operators": "true",
    "glasshive.optimize.outer.join": "true",
    "glasshive.optimize.implied.filters": "true",
    "glasshive.optimize.join.split": "true",
    "glasshive.optimize.join.keys": "true",
    "glasshive.optimize.set.operations": "true",
    "glasshive.optimize.join.order": "true",

    "mapreduce.job.maps": "-1",
    "mapreduce.job.reduces": "-1",
    "mapreduce.input.fileinputformat.split.maxsize": "256000000",
    "hive.exec.reducers.bytes.per.reducer": "8000000", // 256000000
    "hive.exec.reducers.max": "32", // 1009
    "hive.tez.auto.reducer.parallelism": "true", // false
    "glasshive.memory.budget": "2000000000",
  }),
);

export const OLD_NAMES: ReadonlyMap<string, string> = new Map([
  ["mapred.map.tasks", "mapreduce.job.maps"],
  ["mapred.reduce.tasks", "mapreduce.job.reduces"],
  ["mapred.max.split.size", "mapreduce.input.fileinputformat.split.maxsize"],
]);
