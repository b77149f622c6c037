import { type ReactNode, useRef } from "react";
import { Button, type ButtonProps } from "../design/button.js";
import { problemOf } from "../engine/problem.js";
import { readFile } from "./files.js";

interface Props extends Pick<ButtonProps, "variant" | "small"> {
  children: ReactNode;
  /** It may throw or reject, which counts as a fault of the file. */
  onOpen(document: unknown, name: string): void | Promise<void>;
  /** The message begins with the file's name. */
  onProblem(message: string): void;
}

/** A button that picks a YAML or JSON file and reads it. */
export function OpenButton({ onOpen, onProblem, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);

  async function open(picker: HTMLInputElement): Promise<void> {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      await onOpen(await readFile(file), file.name);
    } catch (error) {
      onProblem(`${file.name}: ${problemOf(error).message}`);
    }
    // Otherwise picking the same file again, once it is mended, would change nothing.
    picker.value = "";
  }

  return (
    <>
      <Button icon="open" {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" accept=".yaml,.yml,.json" hidden onChange={({ target }) => open(target)} />
    </>
  );
}
