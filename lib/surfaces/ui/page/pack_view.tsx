import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { Api } from "../data.ts";
import { ask, Revision, useAnswer } from "./api.ts";
import { treeOf } from "./folders.ts";
import { useField, useKept } from "./kept.ts";
import { PackTree } from "./pack_tree.tsx";
import { Answer, Card, count, Empty, showNumber, Some, TYPING_MS } from "./parts.tsx";
import { useRevision } from "./revision.ts";
import { saveText } from "./take_away.tsx";
import { useAction } from "./use_action.tsx";

const PREVIEW_CHARACTERS = 50_000;
const NO_PATHS: readonly string[] = [];

type Pack = Api["pack"][1];

function LeftOut({ files, onUntick }: { files: Pack["leftOut"]; onUntick: () => void }) {
  if (files.length === 0) return null;
  return (
    <div class="warnings stack" role="group" aria-label="Left out">
      <div class="card-head">
        <strong>{count(files.length, "ticked file")} left out</strong>
        <button type="button" onClick={onUntick}>Untick</button>
      </div>
      <Some
        items={files}
        draw={({ path, why }) => (
          <>
            <span class="path">{path}</span>: {why}
          </>
        )}
      />
    </div>
  );
}

function Preview({ text }: { text: string }) {
  return (
    <>
      <pre tabIndex={0} role="region" aria-label="Preview">{text.slice(0, PREVIEW_CHARACTERS)}</pre>
      {text.length > PREVIEW_CHARACTERS && (
        <p class="note">
          The preview stops after {showNumber(PREVIEW_CHARACTERS)} characters. Copy and Save take it all.
        </p>
      )}
    </>
  );
}

function Packer({ place, label, paths }: { place: string; label: string; paths: readonly string[] }) {
  const root = useMemo(() => treeOf(paths), [paths]);
  const [ticks, setTicks] = useKept(`ticks ${label}`, NO_PATHS);
  const ticked = useMemo(() => new Set(ticks), [ticks]), revision = useContext(Revision);
  const [packed, setPacked] = useState<{ text: string; ticks: readonly string[]; revision: number }>();
  const { act, isBusy, outcome } = useAction();
  const request = { place, paths: [...ticks], skipGone: true };
  const weighed = useAnswer("tokens", ticks.length > 0 ? request : undefined, TYPING_MS);
  const { tokens = 0, leftOut = [] } = weighed.value ?? {};
  const tick = (some: readonly string[], isTicked: boolean) =>
    setTicks([...isTicked ? ticked.union(new Set(some)) : ticked.difference(new Set(some))]);
  const button = (text: string, said: string, use?: (text: string) => unknown) => (
    <button
      type="button"
      class={use ? undefined : "primary"}
      disabled={ticks.length === 0}
      aria-disabled={isBusy}
      onClick={() =>
        act(async () => {
          const pack = await ask("pack", request);
          weighed.again();
          if (pack.files === 0) {
            throw new Error("Every ticked file is left out, so there is nothing to pack.");
          }
          setPacked({ text: pack.text, ticks, revision });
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
          <PackTree place={label} branch={root} ticked={ticked} onTick={tick} />
        </div>
      </Card>
      <Card
        title="Pack"
        tools={
          <strong role="status" aria-busy={weighed.isLoading}>
            {weighed.error ??
              (weighed.isLoading
                ? `${count(ticks.length, "file")}, counting…`
                : `${count(ticks.length - leftOut.length, "file")}, ${count(tokens, "token")}`)}
          </strong>
        }
      >
        <div class="actions">
          {button("Preview", "Packed")}
          {button("Copy", "Copied", (text) => navigator.clipboard.writeText(text))}
          {button("Save", "Saved", (text) => saveText(text, "pack.md"))}
          {outcome}
        </div>
        <LeftOut files={leftOut} onUntick={() => tick(leftOut.map(({ path }) => path), false)} />
        {packed?.ticks === ticks && packed.revision === revision
          ? <Preview text={packed.text} />
          : <Empty>Tick files, then preview, copy or save them.</Empty>}
      </Card>
    </div>
  );
}

function Project({ place }: { place: string }) {
  const project = useAnswer("project", { place }), revision = useContext(Revision);
  const { changes, fault } = useRevision(place !== "" && project.value?.isLocal ? place : undefined);
  useEffect(() => {
    if (changes > 0) project.again();
  }, [changes]);
  return (
    <Revision.Provider value={revision + changes}>
      {fault && <p class="caution" role="status">This folder may be out of date. {fault}</p>}
      <Answer to={project}>{(opened) => <Packer place={place} {...opened} />}</Answer>
    </Revision.Provider>
  );
}

export function PackView() {
  const [place, setPlace] = useField("place", ""), [round, setRound] = useState(0);
  const revision = useContext(Revision);
  return (
    <>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          setPlace(String(new FormData(event.currentTarget).get("place")).trim());
          setRound(round + 1);
        }}
      >
        <label>
          Folder or GitHub URL<input name="place" placeholder="This repository" defaultValue={place} />
        </label>
        <button type="submit">Open</button>
      </form>
      {/* A change to this repository is no reason to fetch another. */}
      <Revision.Provider value={place === "" ? revision : 0}>
        <Project key={round} place={place} />
      </Revision.Provider>
    </>
  );
}
