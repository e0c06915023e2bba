import { type ReactNode, useEffect, useState } from "react";
import { strings } from "../strings.ts";
import { importFiles } from "./actions.ts";

/** Takes files dropped anywhere on the page, before the editor can. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files") || document.querySelector("[data-takes-files]")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    onFiles("dragover", () => setOver(true));
    onFiles("dragleave", (event) => setOver(event.relatedTarget !== null));
    onFiles("drop", (event) => {
      setOver(false);
      void importFiles([...(event.dataTransfer?.files ?? [])]);
    });
    return (): void => listening.abort();
  }, []);
  return (
    isOver && (
      <div className="drop-zone">
        <strong>{strings.data.dropHere}</strong>
        <span>{strings.app.privacy}</span>
      </div>
    )
  );
}
