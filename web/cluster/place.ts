import { create } from "zustand";
import { isLesson } from "../lessons/address.ts";
import { hasLink, isEmbedded } from "../links/address.ts";
import type { Listener, Outcome } from "../runtime/protocol.ts";

const PREFIX = "#bridge=";
const KEY = "glasshive.bridge";

export type RemoteRunner = (script: string, listener: Listener) => Promise<Outcome<void>>;

/** The token leaves the address at once, and is kept for this tab alone. A link or a lesson never sees a cluster. */
function takeToken(): string | undefined {
  try {
    if (location.hash.startsWith(PREFIX)) {
      sessionStorage.setItem(KEY, location.hash.slice(PREFIX.length));
      history.replaceState(null, "", location.pathname + location.search);
    }
    return hasLink() || isLesson || isEmbedded ? undefined : (sessionStorage.getItem(KEY) ?? undefined);
  } catch {
    // The browser blocks storage.
    return undefined;
  }
}

/** Present only on a page that `glasshive serve --connect` opened. */
export const bridgeToken = takeToken();

/** `onCluster` is present while the user has chosen the cluster, which no page starts with. */
export const usePlaceToRun = create<{ readonly onCluster?: RemoteRunner }>(() => ({}));

export function useIsOnCluster(): boolean {
  return usePlaceToRun((state) => state.onCluster !== undefined);
}
