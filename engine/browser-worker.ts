import { serveTasks } from "./cluster/task-worker.ts";

serveTasks(self);
