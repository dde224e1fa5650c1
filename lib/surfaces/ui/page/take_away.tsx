/// <reference lib="dom" />
import { useAction } from "./use_action.tsx";

export function saveText(text: string, fileName: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copy and Save for a text, which may still be on its way. `name` says which, as in "Copy the map". */
export function TakeAway(
  { name, textOf, fileName }: { name: string; textOf: () => Promise<string>; fileName: string },
) {
  const { act, outcome } = useAction();
  const copy = () => textOf().then((text) => navigator.clipboard.writeText(text)).then(() => "Copied.");
  const save = () => textOf().then((text) => saveText(text, fileName)).then(() => "Saved.");
  return (
    <div class="actions">
      {outcome}
      <button type="button" aria-label={`Copy ${name}`} onClick={() => act(copy)}>Copy</button>
      <button type="button" aria-label={`Save ${name}`} onClick={() => act(save)}>Save</button>
    </div>
  );
}
