// Simplified Chinese. The translation, here and in web/lessons/zh, is model-made. The engine's error messages stay in
// English, as do SQL, settings and Hive's own names.
import { type Translation, flatten } from "../catalogue.ts";
import { common, editor, links, saved, workspace } from "./app.ts";
import { cluster } from "./cluster.ts";
import { data, results } from "./data.ts";
import { functions } from "./functions.ts";
import { lessons } from "./lessons.ts";
import { graph, plan } from "./plan.ts";
import { reasons } from "./reasons.ts";
import { summaries } from "./summaries.ts";
import { templates } from "./templates.ts";

export const CHINESE: Translation = {
  messages: flatten({ cluster, common, data, editor, graph, lessons, links, plan, results, saved, workspace }),
  reasons: { ...reasons, ...summaries },
  functions,
  templates,
  lessons: import.meta.glob<string>("./*.md", {
    base: "../../lessons/zh",
    query: "?raw",
    import: "default",
    eager: true,
  }),
};
