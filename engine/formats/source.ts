import { QueryError } from "../errors.ts";

/** Small enough to parse between two turns of the event loop, however large the pieces that the stream gives. */
const CHUNK_BYTES = 128 * 1024;

/** Files that people mistake for text, known by their first bytes in hexadecimal. */
const OTHER_FORMATS: readonly (readonly [signature: RegExp, name: string, advice: string])[] = [
  [/^5041523115/, "a Parquet file", "Export it as delimited text."],
  [/^4f5243(..)*00/, "an ORC file", "Export it as delimited text."],
  [/^(53455106|52434601)(..)*00/, "a SequenceFile or RCFile", "Export it as delimited text."],
  [/^4f626a01(..)*6176726f2e/, "an Avro file", "Export it as delimited text."],
  [/^(504b0304|d0cf11e0)/, "a spreadsheet or a zip archive", "Save it as CSV UTF-8, or unpack it."],
  [/^255044462d/, "a PDF document", "Export its table as CSV."],
];

function vanished(): never {
  throw new QueryError("The file has changed or moved. Add it again.");
}

async function headOf(content: Blob): Promise<string> {
  const head = new Uint8Array(await content.slice(0, 512).arrayBuffer().catch(vanished));
  return Array.from(head, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The file's bytes, unzipped if it is gzip. `onRead` is told how much of the file has been used, from 0 to 1. */
export async function* chunksOf(content: Blob, onRead: (fraction: number) => void): AsyncGenerator<Uint8Array> {
  const head = await headOf(content);
  const other = OTHER_FORMATS.find(([signature]) => signature.test(head));
  if (other) throw new QueryError(`This is ${other[1]}, which Glasshive cannot read. ${other[2]}`);

  const isGzip = head.startsWith("1f8b08");
  let read = 0;
  const count = (chunk: Uint8Array): void => onRead((read += chunk.length) / content.size);
  const reader = (isGzip ? unzip(content, count) : content.stream()).getReader();
  const unreadable = (): never => {
    if (isGzip) throw new QueryError("The gzip file is damaged.");
    return vanished();
  };
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(unreadable);
      if (done) return;
      for (let start = 0; start < value.length; start += CHUNK_BYTES) {
        const chunk = value.subarray(start, start + CHUNK_BYTES);
        if (!isGzip) count(chunk);
        yield chunk;
      }
    }
  } finally {
    // A stream that failed rejects again here, and that failure is already on its way to the caller.
    await reader.cancel().catch(() => undefined);
  }
}

/** A decompressor inflates all that it is given at once, so it is fed small pieces. */
function unzip(content: Blob, count: (chunk: Uint8Array) => void): ReadableStream<Uint8Array> {
  const PIECE_BYTES = 64 * 1024;
  let start = 0;
  return new ReadableStream<BufferSource>({
    async pull(controller): Promise<void> {
      const piece = new Uint8Array(await content.slice(start, (start += PIECE_BYTES)).arrayBuffer());
      count(piece);
      controller.enqueue(piece);
      if (start >= content.size) controller.close();
    },
  }).pipeThrough(new DecompressionStream("gzip"));
}
