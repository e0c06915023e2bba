import { createSession } from "glasshive";
import report from "./report.sql?raw";
import sales from "./sales.csv?raw";
import stats from "./stats.ts?raw";

const session = await createSession();
await session.importFile("sales.csv", new Blob([sales]));
session.addFile("stats.ts", new Blob([stats]));
const totals = await session.execute(report);

// For these two, the workers load libraries of their own.
await session.importFile("notes.csv", new Blob(["id,note\n", '1,"<a>x, ""y""</a>"\n'.repeat(100_000)]));
const notes = await session.execute("SELECT max(xpath_string(note, 'a')), sum(id) FROM notes");

document.querySelector("output")!.textContent = [...totals.lines(), ...notes.lines()].join("\n");
