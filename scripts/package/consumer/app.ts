import { createSession } from "glasshive";
import report from "./report.sql?raw";
import sales from "./sales.csv?raw";
import stats from "./stats.ts?raw";

const session = await createSession();
await session.importFile("sales.csv", new Blob([sales]));
session.addFile("stats.ts", new Blob([stats]));
document.querySelector("output")!.textContent = (await session.execute(report)).lines().join("\n");
