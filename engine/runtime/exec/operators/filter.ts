import type { Filter } from "../../../plan/operators.ts";
import { passingRows } from "../select-rows.ts";
import type { TaskContext, TaskOperator } from "../task-operator.ts";

export function filterOperator(filter: Filter, { generator }: TaskContext): TaskOperator {
  return {
    process(batch) {
      const rows = passingRows(generator, filter.predicate, batch);
      return [rows === null || rows.length === batch.rows ? batch : batch.pick(rows)];
    },
  };
}
