export default {
  "buckets.held.loaded": "{source} 的部分文件是原样加载的，或之后被改动过，其中的行未必在正确的桶里。",
  "buckets.held.keys": "{source} 按 `{columns}` 分桶，与这些 Key 不一致。",
  "buckets.held.counts": "桶数（{counts}）不全是最小桶数的倍数，所以桶无法配对。",
  "buckets.held.many": "共有 {count} 个桶，每桶一个任务得不偿失。",
  "buckets.held.direction": "{source} 与 {first} 的排序方向相反，所以它们的桶无法归并。",
  "buckets.held.unsorted": "{source} 没有声明按这些 Key SORTED BY。",

  "derive.scan": "{table} 有 {rows} 行要读取。",
  "derive.scanByBytes": "{table} 声明了字节数，但没有行数。按各列的宽度折算为 {rows} 行。",
  "derive.sampled": "`{term}` 保留了该列样本的 {share}%，剩下 {rows} 行。",
  "derive.declared": "根据该列的统计信息，`{term}` 保留 {share}%，剩下 {rows} 行。",
  "derive.guessed": "假定 `{term}` 保留 {share}%，剩下 {rows} 行。",
  "derive.values": "`{column}` 约有 {distinct} 个不同值。",
  "derive.unknown": "对 `{column}` 的取值一无所知，所以假定它有 {distinct} 个不同值。",
  "derive.join": "在各输入的行的全部组合（{sizes}）中，这个 Join 输出 {rows} 行。",
  "derive.groups": "分组键的每种组合对应一行，但不超过输入的行数，得到 {rows} 行。",
  "derive.partial": "每个任务有各自的分组，得到 {rows} 行。",
  "derive.oneGroup": "没有分组键，所以只有一组。",
  "derive.table": "假定表函数把每一行变成几行，得到 {rows} 行。",
  "derive.limit": "LIMIT 留下 {rows} 行。",
  "derive.sum": "各输入相加，共 {rows} 行。",

  batch: "此计划太大，无法逐个展示改写，所以这一步一次完成 {count} 个。",
  "optimize.unsettled": "{rules} 始终不收敛，优化器在 {count} 次改写后被终止。",

  "mapJoin.held.manyOuter": "在 tez 上，Hive 不会把超过两个输入的外连接转为 Map Join。",
  "mapJoin.held.union": "在 spark 上，如果某个输入直接来自 UNION，Hive 不会转为 Map Join。",
  "mapJoin.held.cartesian": "开启 `hive.tez.cartesian-product.enabled` 后，Hive 把笛卡尔积交给专用的边处理。",

  "estimate.scan": "{table} 有 {rows} 行，每行约 {width}。",
  "estimate.scanByBytes": "{table} 声明了 {size}，但没有行数，所以用它除以各列的宽度。",
  "estimate.scanEmpty": "{table} 没有行，也没有声明行数。Hive 的估算从不低于一行。",
  "estimate.half": "Hive 认为 `{term}` 保留一半的行，剩下 {rows} 行。",
  "estimate.third": "Hive 认为 `{term}` 保留三分之一的行，剩下 {rows} 行。",
  "estimate.all": "Hive 认为 `{term}` 保留所有行。",
  "estimate.values": "`{term}` 从 {distinct} 个不同值中选出 {count} 个，剩下 {rows} 行。",
  "estimate.listFloor": "由于不知道上下界，Hive 认为 `{term}` 至少保留 5%，剩下 {rows} 行。",
  "estimate.nulls": "`{term}` 遇到 {nulls} 个 NULL，剩下 {rows} 行。",
  "estimate.truths": "根据该列的计数，有 {rows} 行满足 `{term}`。",
  "estimate.bounds": "该列的最小值和最大值决定了 `{term}` 的结果，剩下 {rows} 行。",
  "estimate.or": "OR 的各分支相加，共 {rows} 行。",
  "estimate.not": "NOT 留下其余的 {rows} 行。",
  "estimate.noColumns": "`hive.stats.fetch.column.stats` 为 false，所以没有使用列统计信息。",
  "estimate.joinFactor":
    "第一个输入之后每多一个输入，Hive 就计入最大输入（{largest} 行）的 {factor} 倍，得到 {rows} 行。",
  "estimate.cross": "没有关联键，每一行都与其他输入的每一行配对，得到 {rows} 行。",
  "estimate.foreignKey": "`{key}` 像是主键，其他键都在它的上下界之内，所以它们有 {share}% 的行能匹配，得到 {rows} 行。",
  "estimate.joinKeys": "各输入的行数相乘，再除以 {distinct} 个不同的键，得到 {rows} 行。",
  "estimate.joinKind": "计入这种 Join 必须保留或丢弃的行之后，为 {rows} 行。",
  "estimate.oneGroup": "没有分组键，所以只有一组。",
  "estimate.partialAll": "Hive 不指望这第一次分组减少行数，得到 {rows} 行。",
  "estimate.partial": "{tasks} 个任务都可能见到全部 {groups} 个分组，但最多只有一半的行继续向下，得到 {rows} 行。",
  "estimate.groupsHalf": "Hive 认为分组数是行数的一半，得到 {rows} 行。",
  "estimate.groups": "分组键有 {groups} 种取值组合，得到 {rows} 行。",
  "estimate.limit": "LIMIT 最多留下 {rows} 行。",
  "estimate.sum": "各输入相加，共 {rows} 行。",

  "distinct.expanded": "这里的聚合都针对 `{column}` 的不同值，所以先用一个 GROUP BY 去重，再由下一个聚合剩下的行。",

  "notNull.added": "NULL 键匹配不到任何行，所以 {source} 的行必须通过 `{predicate}` 才参与 Shuffle。",

  "order.held.declined":
    "Hive 的基于代价的优化器不处理带有 SORT BY、DISTRIBUTE BY、CLUSTER BY、TRANSFORM、TABLESAMPLE 或 Lateral View 的查询，所以这些 Join 保持书写顺序。",
  "order.greedy":
    "Hive 的贪心搜索按 {order} 的顺序 Join。在开销最大的路径上，预计有 {rows} 行进入 Join，而书写顺序是 {written} 行。",

  "implied.byColumn": "无论 OR 的哪个分支成立，`{predicate}` 都成立，而它可以单独向扫描移动。",

  "union.pruned": "{source} 没有任何行能通过这个 Union 上的过滤，所以去掉该输入。",

  "semiJoin.converted":
    "这个 Join 只判断 Key 是否在 {source} 去重后的 Key 之中。Semi Join 就能做到，不必为去重而 Shuffle。",
  "semiJoin.ungrouped": "Semi Join 不在意重复，所以 {source} 的行不必先去重。",
  "semiJoin.removed": "每一行至多匹配 {source} 的一行，而且没有用到它的任何列，所以去掉这个 Left Join。",

  "bloom.added":
    "{big} 中只有约 {percent}% 的行能按 `{key}` 匹配 {small}，所以它的扫描先等待这些 Key 的 Bloom Filter，再丢弃其余的行。",
  "bloom.held.external": "只要有一张表是外部表，Hive 就不用 Bloom Filter 过滤扫描，而 {table} 是外部表。",
  "bloom.held.gain": "用 {small} 的 Key 做 Bloom Filter，能为 {big} 省下的行太少。",
  "bloom.held.large": "{small} 约有 {keys} 个 Key，对 Bloom Filter 来说太多了。",

  "sharing.scan": "两个扫描读取 {source} 的相同列，所以由一个 Vertex 读取，供两者使用。",
  "sharing.branch": "两个 Vertex 读取 {source} 的相同列，开头的算子也相同，所以由一个来做，供两者使用。",
  "sharing.reducer": "两个 Reducer 按相同的 Key 收到 {source} 的相同行，所以由一个来做它们共同的部分。",
  "sharing.held.columns": "{source} 被再次扫描，因为这个扫描读取的列或分区不同。",
  "sharing.held.bloom": "{source} 被再次扫描，因为两个扫描等待的 Bloom Filter 不同。",
  "sharing.held.union": "对 {source} 的这部分工作要再做一遍，因为向 Union 提供数据的 Vertex 不能共用。",
  "sharing.held.edges": "对 {source} 的这部分工作要再做一遍，因为共用会使同一对 Vertex 之间出现两条边。",
  "sharing.held.cycle": "对 {source} 的这部分工作要再做一遍，因为两个 Vertex 中有一个要等待另一个。",
  "sharing.held.memory":
    "对 {source} 的这部分工作要再做一遍，因为两个 Vertex 的 Map Join 加起来会超过 {limit} 的上限。",

  "spark.split": "在 Spark 上，一个 Vertex 只能供给一次 Shuffle，所以为这一次复制一份对 {source} 的工作。",
  "spark.held.split": "这个 Vertex 供给多次 Shuffle，因为它的副本可能给出不同的行。",
  "spark.combined": "两个 Vertex 对 {source} 做相同的工作，所以由一个来做，两个读取方都使用它的 Shuffle。",
  "spark.combinedUnion": "这个 Union 的几个输入对 {source} 做相同的工作，所以只做一次，再重复它的行。",

  "shuffle.regrouped": "前面的 Shuffle 已把 `{keys}` 相同的行汇集到一起，所以就地分组。",
  "shuffle.totalled": "前面的 Shuffle 已把这些行全部汇集到一个 Reducer，所以就地聚合。",

  "sets.late": "先按 {keys} 的全部键分组，再由这些分组而不是每一行得出 {count} 个分组集。",
  "aggregate.pushed": "先按 {keys} 对 {source} 的行分组，这样 Join 只需为每个分组取一次文本，而不是每行一次。",

  "buckets.mapJoin": "两侧都按关联键分桶，所以 {count} 个任务各自只加载 {small} 中对应的桶。",
  "buckets.sortMerge": "所有输入都按关联键分桶且有序，所以 {count} 个任务各自读取对应的桶，不必传输任何行。",
  "buckets.held.large": "{small} 每个桶约 {size}，仍超过 Map Join 的阈值 {limit}。",

  "columns.dropped": "列裁剪：算子不再携带后续用不到的列（{columns}）。",
  "columns.read": "列裁剪：扫描 {source} 时只读取用到的列（{columns}）。",
  "columns.noneRead": "没有用到 {source} 的任何列，所以扫描只统计行数。",

  "combiner.added": "每 {count} 个 Map 任务的部分聚合结果先合并，再进入 Shuffle。",
  "combiner.held.unique": "大多数行的 Key 各不相同，Combiner 没有多少可合并的。",

  "fold.constant": "常量折叠：`{before}` 对每一行都相同，所以现在就算好：`{after}`。",
  "fold.literal": "字面量 `{literal}` 现在就一次性转换为 {type}，不必逐行转换。",
  "fold.alwaysTrue": "`{predicate}` 对每一行都成立，所以去掉这个过滤。",

  "mapJoin.converted":
    "{small} 约 {size}，未超过阈值 {limit}，所以转为 Map Join：每个任务各得一份副本，{big} 无需 Shuffle。",
  "mapJoin.held.large": "{small} 约 {size}，超过 Map Join 的阈值 {limit}，所以各输入都要 Shuffle。",
  "mapJoin.held.lopsided": "这种 Join 只能广播 {small}，而它约 {size}，是较大的一侧。",
  "mapJoin.held.outer": "这个外连接要保留被广播一侧未匹配的行，而单个任务无从知道是哪些行。",
  "mapJoin.held.shared": "小表一侧还被另一个分支读取，所以不能提前广播。",

  "correlation.joined": "这个 Join 的输入都来自按 `{keys}` 的 Shuffle，所以共用一次 Shuffle，再由 Demux 分流。",
  "correlation.held.keys": "这个 Join 之前的 Shuffle 按其他 Key 分发，所以 Join 需要自己的 Shuffle。",
  "correlation.held.outer": "有三个或更多输入的外连接，在这里不能与其他算子共用 Reducer。",

  "order.cheaper": "按 {order} 的顺序 Join，预计比书写顺序节省约 {saving}% 的开销。",
  "order.noCrossProduct": "按书写顺序，没有关联条件的表之间会产生笛卡尔积。{order} 的顺序可以避免。",

  "distinct.spread": "单个 Reducer 本来要处理 `{column}` 的所有值，现在由多个 Reducer 各数一部分，最后再汇总。",

  "pruning.dynamic": "动态分区裁剪：{big} 先等待 {small}，然后只读取 `{key}` 在其中出现过的分区。",
  "pruning.held.outer": "这个外连接会保留 {big} 中未匹配的行，所以要读取它的所有分区。",
  "pruning.held.large": "{small} 约有 {rows} 行，Key 太多，不适合用来裁剪 {big} 的分区。",

  "push.factor": "OR 的每个分支都要求 `{predicate}`，所以把它提取出来，单独下推。",

  "push.joinKey": "`{predicate}` 成为关联键，匹配的行可以直接查找，不必两两比较。",

  "buckets.grouped": "`{keys}` 的每个分组都位于 {source} 的同一个桶中，所以每桶一个任务即可完成，无需 Shuffle。",

  "select.removed": "这个投影只是原样传递各列，所以去掉。",
  "select.removedSeveral": "这 {count} 个投影只是原样传递各列，所以去掉。",

  "implied.added": "无论 OR 的哪个分支成立，{source} 都必须满足 `{predicate}`，所以在 Join 之前先判断它。",

  "push.joinCondition": "{source} 中不满足 `{predicate}` 的行不可能匹配，所以在 Join 之前就过滤掉。",

  "join.merged": "这两个 Join 的关联键相同，所以合并为一个有 {count} 个输入的 JOIN，省去一次 Shuffle。",

  "stream.hinted": "STREAMTABLE 提示指定了 {source}，所以 Join 流式读取它，把其他输入缓存在内存中。",
  "stream.largest": "{source} 约 {rows} 行，是最大的输入，所以 Join 流式读取它，把其他输入缓存在内存中。",

  "join.split": "这个有 {count} 个输入的 Join 无法整体转为 Map Join，所以拆成两两 Join，其中一部分可以转换。",

  "limit.topN": "只需要前 {count} 行，所以每个任务只把自己的前 {count} 行发给 Reducer。",

  "hint.mapJoin": "MAPJOIN 提示指定了 {small}，所以无论它多大，每个任务都各得一份副本。",
  "hint.held.ignored": "MAPJOIN 提示只在 mr 和 spark 上生效，并且要设置 hive.ignore.mapjoin.hint=false。",
  "hint.held.impossible": "MAPJOIN 提示必须指定除一个之外的所有输入，且不能指定要保留未匹配行的一侧。",

  "shuffle.shared": "{count} 个分支都按 `{keys}` 对相同的行分组，所以共用一次 Shuffle。",
  "shuffle.held.large": "这些分支本可共用一次 Shuffle，但那样约有 {rows} 行不经部分聚合就参与 Shuffle。",

  "select.merged": "相邻的两个投影合并为一个，一遍就算出相同的列。",
  "select.held.twice": "这两个投影不合并，因为合并后 `{expression}` 要计算两次。",

  "scan.skipped": "没有任何行能通过这个算子，所以完全不读取 {source}。",

  "outerJoin.simplified": "`{predicate}` 会过滤掉 {source} 被补 NULL 的所有行，所以 {before} join 变为 {after} join。",

  "partitions.pruned": "分区裁剪：`{predicate}` 在 {source} 的 {total} 个分区中留下 {kept} 个，其余的不读取。",
  "partitions.settled": "`{predicate}` 在读取的每个分区中都成立，所以不再逐行判断。",

  "lookup.converted": "对 `{column}` 的 {count} 次比较合并为一个 IN，只需查找一次。",

  "push.join": "谓词下推：`{predicate}` 只用到 {source}，所以移到 Join 之前，参与 Join 的行就更少。",
  "push.groupBy": "谓词下推：`{predicate}` 只用到分组 Key，所以移到 GROUP BY 之前，参与分组的行就更少。",
  "push.union": "`{predicate}` 被下推到 UNION 的每个分支，以便更早过滤。",
  "push.window": "`{predicate}` 只会整个保留或丢弃窗口分区，所以下推到窗口函数之前。",
  "push.lateralView": "`{predicate}` 没有用到生成的列，所以下推到 LATERAL VIEW 之前。",
  "push.select": "`{predicate}` 下推到更靠近 {source} 的位置，被它过滤掉的行就不再有后续开销。",
  "push.merge": "`{predicate}` 并入 {source} 上已有的过滤。",
  "push.nullKeys": "NULL Key 永远不会匹配，所以后面的 Join 要求 `{predicate}`。这可以提前在 {source} 上判断。",
  "push.held.nullPadded": "`{predicate}` 留在外连接之后：它用到补 NULL 的一侧，必须看到这些 NULL。",
  "push.held.bothSides": "`{predicate}` 留在 Join 之后，因为它用到不止一个输入。",
  "push.held.aggregate": "`{predicate}` 留在 GROUP BY 之后，因为它需要聚合完成的结果。",
  "push.held.groupingSets": "`{predicate}` 留在 GROUP BY 之后，因为有些 GROUPING SETS 会把该 Key 置为 NULL。",
  "push.held.window": "`{predicate}` 留在窗口函数之后，因为窗口函数必须看到被它过滤掉的行。",
  "push.held.limit": "`{predicate}` 留在 LIMIT 之后，否则 LIMIT 会选出别的行。",
  "push.held.generated": "`{predicate}` 用到表生成函数或脚本产生的列，所以不能下推到它之前。",
  "push.held.computed": "`{predicate}` 用到计算列，所以留在计算该列的算子之后。",
  "push.held.shared": "`{predicate}` 不再下推，因为另一个分支也读取这些行，而且全部都需要。",
  "push.held.random": "`{predicate}` 不再下推，因为它前面的算子每次调用的结果都不同。",
  "push.held.pinned": "`{predicate}` 每次调用的结果可能不同，所以整个过滤留在原处。",

  "transitive.copied": "关联上的行 Key 相等，所以对一侧 Key 的过滤同样适用于 {source}：`{predicate}`。",

  "nullTest.removed": "`{predicate}` 过滤掉的行很少，而后面的 Map Join 本来就不会匹配 NULL，所以去掉它。",
  "probeFirst.moved":
    "约 {filtered}% 的行能通过 `{predicate}`，但只有 {joined}% 能在 {small} 中找到匹配，所以先做 Join。",

  "rank.limited": "只保留满足 `{predicate}` 的行，所以每个任务只发送各窗口分区中自己的前 {count} 名。",
  "rank.held.otherFunctions": "`{predicate}` 不能在 Shuffle 之前减少行数，因为 {name} 需要所有的行。",
  "rank.held.small": "每个窗口分区只有约 {rows} 行，所以 `{predicate}` 省不了多少 Shuffle。",

  "shuffle.overridden": "下一次 Shuffle 会重新分发并排序这些行，所以去掉这一次。",
  "shuffle.merged": "前面的 Shuffle 有相同的 Key，所以改由它按这一次的方式分发和排序，这一次就去掉了。",
  "shuffle.held.fewReducers":
    "前面的 Shuffle 有相同的 Key，但合并后只剩 {count} 个 Reducer，而 hive.optimize.reducededuplication.min.reducer 要求 {fewest} 个。",

  "sort.parallel": "通过采样把 `{key}` 切成 {count} 个区间，{count} 个 Reducer 各排序一个，输出依次拼接。",

  "reduction.added": "{big} 中只有约 {percent}% 的行能按 `{key}` 匹配 {small}，所以先用 Semi Join 过滤掉其余的行。",

  "setOperation.merged":
    "这 {count} 个操作数各自分组所用的键，与它们的并集分组所用的键相同，一次 Shuffle 就能全部数完。",

  "work.shared": "对 {source} 的相同计算出现了不止一次，所以只算一次并保留结果。",

  "fetch.converted": "这条查询只是逐行读取一张表，所以不需要作业，由 Fetch 任务直接返回结果。",
  "fetch.held.minimal": "在 hive.fetch.task.conversion=minimal 时，带过滤或计算的查询需要启动作业。",
  "fetch.held.large": "输入约 {size}，超过 Fetch 任务的阈值 {limit}，所以要启动作业。",
  "fetch.aggregated": "每个任务只产生一个部分聚合结果，由 Fetch 任务汇总即可，不需要 Reducer。",
  "fetch.held.distinct": "DISTINCT 聚合必须看到每一个值，Fetch 任务承担不了。",

  "skew.split":
    "采样显示，{source} 中约 {percent}% 的行 `{key}` 为 {values}。这些行改走 Map Join，避免数据倾斜压垮某个 Reducer。",
  "skew.held.even": "根据对 `{key}` 的采样，没有哪个值达到 hive.skewjoin.key 规定的 {rows} 行。",
  "skew.held.shape": "Skew Join 要求引擎为 mr 或 spark，且是两个输入、单个 Key 的内连接，输入还要能读取两次。",
  "skew.declared":
    "SKEWED BY 表明 `{keys}` 经常是 {values}，所以这些行单独做一个 Join；如果另一侧的此类行很少，它可以是 Map Join。",
  "skew.held.undeclared": "这个 Join 的 Key 都不是 SKEWED BY 指定的列。",
  "skew.held.declaredShape": "只有在 mr 或 spark 上，且输入都是单纯的扫描时，才按 SKEWED BY 拆分 Join。",

  "partitions.sorted": "按 `{columns}` 对行做 Shuffle 并排序，这样每个分区只有一个文件，每个任务一次只写一个。",
  "partitions.held.one": "所有行都写入同一个分区，所以无需排序。",
  "partitions.held.buckets": "分桶表的行已经按桶做过 Shuffle。",

  "stats.counted": "元数据中已有 {source} 的行数（{rows}），所以一行也不用读。",

  "views.read": "物化视图 {view} 已存有 {tables} 的这些行，所以改为读取它。",
  "views.readGroups": "物化视图 {view} 已存有 {tables} 的这些分组，所以改为读取它。",
  "views.rolledUp": "物化视图 {view} 存有 {tables} 的更细分组，所以读取它们并向上汇总。",
  "views.filtered": "它的行仍须满足 `{terms}`。",
  "views.joined": "随后再把它与查询的其余输入连接。",
  "views.outdated": "它已过期，但仍在其 rewriting.time.window 之内。",
  "views.held.disabled": "物化视图 {view} 的改写已禁用，所以不使用它。",
  "views.held.stale":
    "物化视图 {view} 已过期：{table} 在它构建之后有变动。ALTER MATERIALIZED VIEW {view} REBUILD 可以更新它。",
  "views.held.redefined":
    "物化视图 {view} 已过期：其查询的含义已经改变。ALTER MATERIALIZED VIEW {view} REBUILD 可以更新它。",
  "views.held.shape":
    "不会有查询被改写为读取 {view}，因为它不止包含内连接、过滤和一个只用确定性内置函数的普通 GROUP BY。",
  "views.held.join": "物化视图 {view} 还连接了 {table}，这可能丢掉或重复了一些行。",
  "views.held.narrower": "物化视图 {view} 的过滤条件更窄：它只存有满足 `{term}` 的行。",
  "views.held.column": "物化视图 {view} 缺少 `{expression}` 所需的列。",
  "views.held.grouped": "物化视图 {view} 存的是分组，而此查询需要单独的行。",
  "views.held.aggregate": "无法从物化视图 {view} 的分组算出 `{call}`。",
};
