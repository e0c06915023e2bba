import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const SUB_PATH = "/some/sub/path/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Site {
  readonly url: string;
  /** The path of every request so far. */
  readonly requests: readonly string[];
  close(): void;
}

/** Serves dist/, or the folder in SITE, from a sub-path on loopback, with no header but the content type. */
export async function serveSite(): Promise<Site> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, "http://localhost");
    requests.push(pathname);
    if (!pathname.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    const file = pathname.slice(SUB_PATH.length) || "index.html";
    readFile(`${process.env.SITE ?? "dist"}/${file}`).then(
      (body) =>
        response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, requests, close: () => server.close().closeAllConnections() };
}
