import { type ChangeEvent, type ReactNode, useRef } from "react";
import { IconButton } from "../ui/icon.tsx";

export function FilePicker({ label, onPick }: { label: string; onPick: (files: File[]) => unknown }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const pick = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    onPick([...(target.files ?? [])]);
    // Otherwise the same file could not be picked twice.
    target.value = "";
  };
  return (
    <>
      <IconButton icon="plus" label={label} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden onChange={pick} />
    </>
  );
}
