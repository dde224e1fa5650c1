import { useMemo, useState } from "preact/hooks";
import type { Api } from "../data.ts";
import { ask, useAnswer } from "./api.ts";
import { type Branch, treeOf } from "./folders.ts";
import { Answer, Card, count, Empty, showNumber, Some, TYPING_MS } from "./parts.tsx";
import { useAction } from "./use_action.tsx";

const PREVIEW_CHARACTERS = 50_000;
const ROWS_AT_FIRST = 200;
const DOWNLOAD_MS = 60_000;

type Pack = Api["pack"][1];

function Row({ branch, ticked, onTick }: {
  branch: Branch;
  ticked: ReadonlySet<string>;
  onTick: (paths: readonly string[], isTicked: boolean) => void;
}) {
  const { name, path, paths, children } = branch;
  const [isOpen, setIsOpen] = useState(path === "");
  const tickedHere = paths.filter((each) => ticked.has(each)).length, isAll = tickedHere === paths.length;
  const label = path === "" ? "All files" : children ? `${name}/` : name;
  return (
    <>
      <div class="branch">
        {children
          ? (
            <button
              type="button"
              class="quiet"
              aria-expanded={isOpen}
              aria-label={`Contents of ${label}`}
              onClick={() => setIsOpen(!isOpen)}
            >
              {isOpen ? "▾" : "▸"}
            </button>
          )
          : <span />}
        <label class="check">
          <input
            type="checkbox"
            checked={isAll}
            indeterminate={tickedHere > 0 && !isAll}
            onChange={() => onTick(paths, !isAll)}
          />
          {label}
        </label>
        {children && <span class="note">{showNumber(paths.length)}</span>}
      </div>
      {children && isOpen && (
        <Some
          items={children}
          first={ROWS_AT_FIRST}
          draw={(child) => <Row key={child.path} branch={child} ticked={ticked} onTick={onTick} />}
        />
      )}
    </>
  );
}

function save(text: string, fileName: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

function Packer({ place, label, paths }: { place: string; label: string; paths: readonly string[] }) {
  const root = useMemo(() => treeOf(paths), [paths]);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [packed, setPacked] = useState<Pack & { of: ReadonlySet<string> }>();
  const { act, isBusy, outcome } = useAction();
  const request = { place, paths: [...ticked] }, preview = packed?.of === ticked ? packed : undefined;
  const counted = useAnswer("tokens", ticked.size > 0 ? request : undefined, TYPING_MS);
  const button = (text: string, said: string, use?: (text: string) => unknown) => (
    <button
      type="button"
      class={use ? undefined : "primary"}
      disabled={ticked.size === 0 || isBusy}
      onClick={() =>
        act(async () => {
          const pack = await ask("pack", request);
          setPacked({ ...pack, of: ticked });
          await use?.(pack.text);
          return `${said} ${count(pack.files, "file")}: ${
            count(pack.tokens, "token")
          } with the tree and headings.`;
        })}
    >
      {text}
    </button>
  );
  if (paths.length === 0) return <Empty>{label} has no files.</Empty>;
  return (
    <div class="split side-left">
      <Card title={label}>
        <div class="tree">
          <Row
            branch={root}
            ticked={ticked}
            onTick={(some, isTicked) =>
              setTicked(isTicked ? ticked.union(new Set(some)) : ticked.difference(new Set(some)))}
          />
        </div>
      </Card>
      <Card
        title="Pack"
        tools={
          <strong role="status" aria-busy={counted.isLoading}>
            {count(ticked.size, "file")},{" "}
            {counted.error ?? (counted.isLoading ? "counting…" : count(counted.value?.tokens ?? 0, "token"))}
          </strong>
        }
      >
        <div class="actions">
          {button("Preview", "Packed")}
          {button("Copy", "Copied", (text) => navigator.clipboard.writeText(text))}
          {button("Save", "Saved", (text) => save(text, "pack.md"))}
          {outcome}
        </div>
        {preview
          ? (
            <pre
              tabIndex={0}
              role="region"
              aria-label="Preview"
            >{preview.text.slice(0, PREVIEW_CHARACTERS)}</pre>
          )
          : (
            <Empty>
              Tick files, then preview, copy or save them. Secrets and binary files are left out.
            </Empty>
          )}
        {preview && preview.text.length > PREVIEW_CHARACTERS && (
          <p class="note">
            The preview stops after {showNumber(PREVIEW_CHARACTERS)} characters. Copy and Save take it all.
          </p>
        )}
      </Card>
    </div>
  );
}

function Project({ place }: { place: string }) {
  return (
    <Answer to={useAnswer("project", { place })}>{(project) => <Packer place={place} {...project} />}</Answer>
  );
}

export function PackView() {
  const [chosen, setChosen] = useState({ place: "", round: 0 });
  return (
    <>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          setChosen({
            place: String(new FormData(event.currentTarget).get("place")).trim(),
            round: chosen.round + 1,
          });
        }}
      >
        <label>
          Folder or GitHub URL<input name="place" placeholder="This repository" />
        </label>
        <button type="submit">Open</button>
      </form>
      <Project key={chosen.round} place={chosen.place} />
    </>
  );
}
