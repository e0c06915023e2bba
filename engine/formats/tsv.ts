import { firstLines, readDelimited } from "./csv/index.ts";
import { layoutOf } from "./csv/layout.ts";
import { QuoteError, RaggedError } from "./csv/records.ts";
import type { RawTable, ReadRequest } from "./import/reader.ts";

/** Spreadsheets quote cells as in CSV. Databases do not, so a file whose quotes do not pair up has plain ones. */
export async function read(request: ReadRequest): Promise<RawTable> {
  const head = await firstLines(request);
  const readWith = async (hasQuoting: boolean): Promise<RawTable> =>
    readDelimited(request, layoutOf(head, request.options.header, { delimiter: "\t", hasQuoting }));
  try {
    return await readWith(true);
  } catch (error) {
    if (!(error instanceof QuoteError || error instanceof RaggedError)) throw error;
    request.pace.releaseAll();
    const table = await readWith(false).catch((other: unknown) =>
      Promise.reject(error instanceof RaggedError && other instanceof RaggedError ? error : other),
    );
    return { ...table, notes: ["Quotes were kept as text, as they do not enclose whole cells.", ...table.notes] };
  }
}
