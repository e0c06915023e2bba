/** The parts of a URL by Hive's names for them, split as `java.net.URL` does: nothing is decoded or tidied. */
export interface UrlParts {
  readonly PROTOCOL: string;
  readonly AUTHORITY: string | null;
  readonly USERINFO: string | null;
  readonly HOST: string;
  readonly PATH: string;
  readonly QUERY: string | null;
  readonly REF: string | null;
}

/** Java refuses any protocol that it has no handler for. */
const URL_SYNTAX =
  /^(?:url:)?(https?|ftp|file|mailto|jar|netdoc):(?:\/\/(?:([^/?#]*)@)?((\[[^\]/?#]*\]|[^:/?#]*)(?::\d*)?)(?![^/?#])|(?!\/\/))([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;

/** Null for text that is not a URL. */
export function parseUrl(text: string): UrlParts | null {
  const match: (string | undefined)[] | null = URL_SYNTAX.exec(text.trim());
  if (match === null) return null;
  return {
    PROTOCOL: (match[1] ?? "").toLowerCase(),
    AUTHORITY: match[2] === undefined ? (match[3] ?? null) : `${match[2]}@${match[3]}`,
    USERINFO: match[2] ?? null,
    HOST: match[4] ?? "",
    PATH: match[5] ?? "",
    QUERY: match[6] ?? null,
    REF: match[7] ?? null,
  };
}

/** Null for a name that is not one of Hive's, which are in capitals. */
export function urlPart(url: UrlParts, name: string): string | null {
  if (name === "FILE") return url.QUERY === null ? url.PATH : `${url.PATH}?${url.QUERY}`;
  return Object.hasOwn(url, name) ? url[name as keyof UrlParts] : null;
}

/** The first value of a key in the query. */
export function queryValue({ QUERY: query }: UrlParts, key: string): string | null {
  for (let start = 0; query !== null && start < query.length;) {
    const ampersand = query.indexOf("&", start);
    const end = ampersand < 0 ? query.length : ampersand;
    if (query.startsWith(key, start) && query[start + key.length] === "=") {
      return query.slice(start + key.length + 1, end);
    }
    start = end + 1;
  }
  return null;
}
