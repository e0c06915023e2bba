import { fillMessage } from "../plan/fill-message.ts";
import type { Message } from "../plan/trace.ts";

/** The English for each reason. `{name}` stands for a value. */
export const MESSAGES = {
  batch: "This plan is too large to show one rewrite at a time, so this step makes {count} at once.",

  "fold.constant": "`{before}` is the same for every row, so it is worked out once, now: `{after}`.",
  "fold.literal": "The literal `{literal}` is converted to {type} once, now, rather than for every row.",
  "fold.alwaysTrue": "`{predicate}` is true of every row, so the filter goes.",

  "push.join": "`{predicate}` reads only {source}, so it moves ahead of the join, and fewer rows are joined.",
  "push.groupBy":
    "`{predicate}` reads only grouping keys, so it moves ahead of the GROUP BY, and fewer rows are grouped.",
  "push.union": "`{predicate}` is copied into each branch of the UNION, where it can drop rows sooner.",
  "push.window": "`{predicate}` keeps or drops whole partitions, so it moves ahead of the window functions.",
  "push.lateralView": "`{predicate}` reads no generated column, so it moves ahead of the lateral view.",
  "push.select": "`{predicate}` moves closer to {source}, so that the rows it drops cost no further work.",
  "push.merge": "`{predicate}` joins the filter that is already on {source}.",
  "push.joinCondition": "A row of {source} that fails `{predicate}` can never match, so it is dropped before the join.",
  "push.joinKey": "`{predicate}` becomes a join key, so matching rows are looked up rather than tested pair by pair.",
  "push.nullKeys":
    "A NULL key never matches, so a later join asks for `{predicate}`. That can be tested sooner, on {source}.",
  "push.factor": "Every arm of the OR demands `{predicate}`, so that is taken out, and can move on its own.",
  "push.held.nullPadded":
    "`{predicate}` stays after the outer join: it reads the NULL-padded side, and must see those NULLs.",
  "push.held.bothSides": "`{predicate}` stays after the join, because it reads more than one of its inputs.",
  "push.held.aggregate": "`{predicate}` stays after the GROUP BY, because it needs the finished groups.",
  "push.held.groupingSets": "`{predicate}` stays after the GROUP BY, because some grouping sets put NULL in that key.",
  "push.held.window": "`{predicate}` stays after the window functions, which must see the rows that it drops.",
  "push.held.limit": "`{predicate}` stays after the LIMIT, which would otherwise pick other rows.",
  "push.held.generated":
    "`{predicate}` reads a column that a table function or script makes, so it cannot move ahead of that.",
  "push.held.computed": "`{predicate}` reads a computed column, so it stays after the operator that computes it.",
  "push.held.shared": "`{predicate}` goes no further, because another branch reads the same rows and needs them all.",
  "push.held.random":
    "`{predicate}` goes no further, because the operator before it gives different results on each call.",
  "push.held.pinned": "`{predicate}` can give a different answer on each call, so the whole filter stays where it is.",

  "outerJoin.simplified":
    "`{predicate}` drops every row in which {source} was padded with NULLs, so the {before} join becomes {after}.",
  "transitive.copied":
    "Joined rows have equal keys, so a filter on one side's key holds for {source} too: `{predicate}`.",
  "implied.added":
    "Whichever arm of the OR is true, {source} must pass `{predicate}`, so that is tested before the join.",

  "partitions.pruned":
    "`{predicate}` leaves {kept} of the {total} partitions of {source}, and the others are not read.",
  "partitions.settled": "`{predicate}` is true in every partition that is read, so rows are no longer tested for it.",
  "stats.counted": "The catalog already knows the count for {source} ({rows}), so no row has to be read.",
  "scan.skipped": "No row can get past this operator, so {source} is not read at all.",

  "order.cheaper": "Joining in the order {order} should take about {saving}% less work than the order as written.",
  "order.noCrossProduct":
    "As written, tables with no condition between them are joined pair by pair. The order {order} avoids that.",
  "reduction.added":
    "Only about {percent}% of the rows of {big} can match {small} on `{key}`, so a semi join drops the others at the start.",
  "join.split":
    "This join of {count} inputs cannot be a map join as a whole, so it is split into joins of two, some of which can.",
  "shuffle.shared": "{count} branches group the same rows by `{keys}`, so they share one shuffle.",
  "shuffle.held.large":
    "These branches could share a shuffle, but about {rows} rows would cross it with no partial aggregation.",
  "setOperation.merged":
    "Each of the {count} operands was grouped by the keys that their union is grouped by. One shuffle can count them all.",
  "distinct.spread":
    "One reducer would have to see every value of `{column}`, so several now count a share each, and the last adds up.",
  "lookup.converted": "{count} comparisons of `{column}` become one IN, which is a single look-up.",
  "work.shared":
    "The same work on {source} appears more than once and leaves few rows, so it is done once and its rows are kept.",
  "join.merged": "These two joins have the same keys, so one JOIN with {count} inputs does both, and saves a shuffle.",
  "shuffle.regrouped":
    "An earlier shuffle brings rows with the same `{keys}` together, so they are grouped where they are.",
  "shuffle.overridden": "The next shuffle moves and sorts these rows again, so this one goes.",
  "shuffle.merged":
    "An earlier shuffle has the same keys, so it now places and sorts the rows as this one would, and this one goes.",
  "shuffle.held.fewReducers":
    "An earlier shuffle has the same keys, but would be left with {count} of the {fewest} reducers that hive.optimize.reducededuplication.min.reducer asks for.",
  "correlation.joined":
    "Rows reach this join from shuffles by `{keys}`, so one shuffle serves them all, and a Demux sorts the rows out.",
  "correlation.held.keys": "The shuffle before this join places rows by other keys, so the join needs its own.",
  "correlation.held.outer": "An outer join of three or more inputs cannot share a reducer with other operators here.",

  "buckets.grouped":
    "Each group of `{keys}` lies in one bucket of {source}, so a task per bucket finishes it with no shuffle.",
  "buckets.mapJoin":
    "Both sides are bucketed by the join key, so each of {count} tasks gets only the matching buckets of {small}.",
  "buckets.sortMerge":
    "All inputs are bucketed and sorted by the join key, so each of {count} tasks reads matching buckets, and no row is sent anywhere.",
  "buckets.held.loaded":
    "Some files of {source} were loaded as they were, or altered since, so their rows may not be in the right buckets.",
  "buckets.held.keys": "{source} is bucketed by `{columns}`, and these keys do not line up with that.",
  "buckets.held.counts":
    "The bucket counts ({counts}) are not all multiples of the smallest, so buckets cannot be paired.",
  "buckets.held.many": "With {count} buckets, a task for each would cost more than it saves.",
  "buckets.held.unsorted": "{source} is not declared SORTED BY these keys.",
  "buckets.held.large": "At about {size} a bucket, {small} is still over the {limit} limit for a map join.",

  "rank.limited":
    "Only rows with `{predicate}` are kept, so each task sends just its own best {count} of each partition.",
  "rank.held.otherFunctions":
    "`{predicate}` cannot thin the rows out before the shuffle, because {name} needs them all.",
  "rank.held.small": "The partitions have about {rows} rows each, so `{predicate}` would spare the shuffle very few.",
  "pruning.dynamic": "{big} waits for {small}, and then reads only the partitions whose `{key}` occurs there.",
  "pruning.held.outer": "This outer join keeps rows of {big} that match nothing, so all its partitions are read.",
  "pruning.held.large": "At about {rows} rows, {small} has too many keys to pick the partitions of {big} by.",
  "skew.split":
    "A sample says that `{key}` is {values} in about {percent}% of the rows of {source}. A map join takes those, so no reducer is swamped.",
  "skew.held.even": "In a sample of `{key}`, no value comes to the {rows} rows of hive.skewjoin.key.",
  "skew.held.shape":
    "A skew join needs mr or spark, and an inner join of two inputs on one key, whose inputs can be read twice.",
  "combiner.added": "The partial results of every {count} map tasks are merged before they cross the shuffle.",
  "combiner.held.unique": "Most rows have a key of their own, so a combiner would find little to merge.",
  "local.chosen": "The job reads about {size} in {files} files and has one reducer at most, so one worker runs it all.",
  "local.held.bytes": "The job reads about {size}, which is over the {limit} limit for local mode.",
  "local.held.files": "The job reads {files} files, which is over the limit of {limit} for local mode.",
  "local.held.reducers": "The job has {count} reducers, and local mode allows one.",

  "columns.dropped": "Operators stop carrying the columns that nothing after them uses ({columns}).",
  "columns.read": "The scan of {source} reads only the columns that are used ({columns}).",
  "columns.noneRead": "No column of {source} is used, so its scan only counts rows.",
  "select.merged": "Two selects in a row become one, which computes the same columns in one pass.",
  "select.removed": "This select handed on just the columns that it got, so it goes.",
  "select.removedSeveral": "These {count} selects handed on just the columns that they got, so they go.",
  "select.held.twice": "These two selects stay apart, because merging them would compute `{expression}` twice.",

  "mapJoin.converted":
    "At about {size}, {small} fits under the {limit} limit, so every task gets a copy and {big} is not shuffled.",
  "mapJoin.held.large":
    "At about {size}, {small} is over the {limit} limit for a map join, so the inputs are shuffled.",
  "mapJoin.held.lopsided": "This kind of join could only broadcast {small}, which at about {size} is its larger side.",
  "mapJoin.held.outer":
    "This outer join keeps the unmatched rows of a side that would be broadcast, and no single task could know those.",
  "mapJoin.held.shared": "The small side is also read by another branch, so it cannot be broadcast ahead of time.",
  "hint.mapJoin": "The MAPJOIN hint names {small}, so every task gets a copy, whatever its size.",
  "hint.held.ignored": "A MAPJOIN hint counts only on mr and spark, and only with hive.ignore.mapjoin.hint=false.",
  "hint.held.impossible":
    "A MAPJOIN hint must name all inputs but one, and never a side whose unmatched rows are kept.",
  "stream.hinted": "The STREAMTABLE hint names {source}, so the join streams it and holds the other inputs in memory.",
  "stream.largest":
    "At about {rows} rows, {source} is the largest input, so the join streams it and holds the others in memory.",

  "sort.parallel":
    "A sample of `{key}` cuts it into {count} ranges, so that {count} reducers can each sort one, and their outputs follow in order.",
  "limit.topN": "Only the first {count} rows are wanted, so each task sends just its own first {count} to the reducer.",
  "fetch.converted": "This query reads one table row by row, so it needs no job: a fetch task hands over the rows.",
  "fetch.held.minimal": "With hive.fetch.task.conversion=minimal, a query that filters or computes needs a job.",
  "fetch.held.large": "At about {size}, the input is over the {limit} limit for a fetch task, so it gets a job.",
  "fetch.aggregated": "Each task leaves one partial result, so the fetch task adds those up, and no reducer is needed.",
  "fetch.held.distinct": "A DISTINCT aggregate must see every value, which is too much for the fetch task.",
} as const;

export type MessageKey = keyof typeof MESSAGES;

const LONGEST_VALUE = 100;

export function message(key: MessageKey, values: Message["values"] = {}): Message {
  const clipped = { ...values };
  for (const name in values) {
    const value = values[name];
    if (typeof value === "string" && value.length > LONGEST_VALUE)
      clipped[name] = `${value.slice(0, LONGEST_VALUE - 1)}…`;
  }
  return { key, values: clipped };
}

export function renderMessage({ key, values }: Message): string {
  return fillMessage(MESSAGES[key as MessageKey], values);
}
