import { Arena, isInArena } from "../../columns/arena.ts";
import type { Block } from "../../columns/column.ts";
import { blockBytes } from "../../columns/storage.ts";
import { QueryError } from "../../errors.ts";
import { Lines } from "../lines.ts";
import { type ChunkJob, type ParsedChunk, parserOf } from "./job.ts";

/** A chunk that swells past this is left to the coordinator, which counts each block against the budget. */
const MAX_OUTPUT_BYTES = 128 * 2 ** 20;

/** A block, or a part of one, with copies of the arrays that lie in the arena. */
function outOf(part: unknown): unknown {
  if (typeof part !== "object" || part === null) return part;
  if (ArrayBuffer.isView(part)) return isInArena(part) ? (part as Uint8Array).slice() : part;
  if (Array.isArray(part)) return part.map((item) => outOf(item));
  return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, outOf(item)]));
}

/** Numbers the chunk's lines from 1. Only the coordinator knows their true numbers, so a fault gives no message. */
export async function parseChunk(job: ChunkJob, bytes: Uint8Array): Promise<ParsedChunk | undefined> {
  const parse = await parserOf(job);
  const arena = new Arena();
  const blocks: Block[] = [];
  let parsed: ParsedChunk | undefined;
  function* steps(): Generator<Block | undefined> {
    const lines = new Lines(bytes, 1, job.limits);
    const found = yield* parse(lines, job.settings);
    parsed = { blocks, found, lineCount: lines.line - 1 };
  }
  try {
    let size = 0;
    for (const block of arena.iterate(steps)) {
      if (!block) continue;
      if ((size += blockBytes(block)) > MAX_OUTPUT_BYTES) break;
      blocks.push(outOf(block) as Block);
    }
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
  } finally {
    arena.release();
  }
  return parsed;
}
