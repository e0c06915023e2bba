import { type ChangeEvent, type ReactNode, useRef } from "react";

export function PickButton({ label, onPick }: { label: string; onPick: (file: File) => unknown }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const pick = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    if (target.files?.length) onPick(target.files[0]);
    target.value = "";
  };
  return (
    <>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={pick} />
    </>
  );
}
