import { useState } from "preact/hooks";
import type { CommitDetails } from "../data.ts";
import { IS_REPORT, useAnswer } from "./api.ts";
import { ChangeView } from "./change_view.tsx";
import { Patch } from "./code.tsx";
import { CommitLink, Spans } from "./links.tsx";
import { Answer, Card, count, Empty, FileLink, Some } from "./parts.tsx";

/** Up to this many files are shown with their changes at once. */
const MOST_OPENED = 5;

function Change({ hash, path }: { hash: string; path: string }) {
  return (
    <Answer to={useAnswer("patch", { hash, path })}>
      {({ patch, note }) =>
        note ? <p class="note">{note}</p> : <Patch label={`Changes to ${path}`} patch={patch} />}
    </Answer>
  );
}

function ChangedFile({ commit, file: { path, status, today, renamedFrom } }: {
  commit: CommitDetails;
  file: CommitDetails["files"][number];
}) {
  const [isOpen, setIsOpen] = useState(commit.files.length <= MOST_OPENED);
  return (
    <>
      {today === path ? <FileLink path={path} isWhole /> : <span class="path">{path}</span>}{" "}
      <span class="note">
        {status}
        {renamedFrom && (
          <>
            {" from "}
            <span class="path">{renamedFrom}</span>
          </>
        )}
        {today === undefined && status !== "deleted" && "; not among today's files"}
        {today !== undefined && today !== path && (
          <>
            ; now <FileLink path={today} />
          </>
        )}
      </span>
      {!IS_REPORT && (
        <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
          <summary class="note">Changes</summary>
          {isOpen && <Change hash={commit.hash} path={path} />}
        </details>
      )}
    </>
  );
}

function Details({ commit }: { commit: CommitDetails }) {
  const { subject, body, authors, date, parents, files } = commit;
  return (
    <>
      <p class="lead">
        By {authors.join(", ")} on {date}
        {parents.map((hash, i) => (
          <span key={hash}>
            {i === 0 ? ", after " : " and "}
            <CommitLink hash={hash} />
          </span>
        ))}.
      </p>
      <Card title={subject || "No subject"}>
        {body.length > 0 && (
          <p class="message">
            <Spans spans={body} />
          </p>
        )}
      </Card>
      {!IS_REPORT && files.length > 0 && <ChangeView hash={commit.hash} />}
      <Card title={files.length > 0 ? count(files.length, "file") : "Files"}>
        {files.length === 0 && (
          <Empty>
            {parents.length > 1
              ? "This is a merge. Its changes are listed with the commits that it joins."
              : "No change in this folder is known."}
          </Empty>
        )}
        <Some
          items={files}
          first={20}
          name="files"
          draw={(file) => <ChangedFile commit={commit} file={file} />}
        />
      </Card>
    </>
  );
}

export function CommitView({ hash }: { hash: string }) {
  return <Answer to={useAnswer("commit", { hash })}>{(commit) => <Details commit={commit} />}</Answer>;
}
