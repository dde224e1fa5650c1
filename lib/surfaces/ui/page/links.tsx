/** Links to the pages of files, folders, definitions and commits. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { NamedPlace } from "../../../analysis/calls/places.ts";
import type { Span } from "../data.ts";
import { addressOf } from "./address.ts";
import { hasCommit, IS_REPORT } from "./api.ts";
import { FileLink } from "./parts.tsx";

/** `a.py:3` */
export function PlaceLink({ path, line }: { path: string; line: number }) {
  return <FileLink path={path} line={line} suffix={`:${line}`} />;
}

/** A report has no pages for definitions, so there it leads to the file's. */
export function DefinitionLink({ to: { name, path, line }, children = name }: {
  to: NamedPlace;
  children?: ComponentChildren;
}) {
  const address = IS_REPORT ? addressOf("files", path) : addressOf("definitions", path, { name, line });
  return <a class="path definition" href={address}>{children}</a>;
}

export function FolderLink({ path, children }: { path: string; children: string }) {
  return <a class="path" href={addressOf("overview", "", { folder: path })}>{children}</a>;
}

export function CommitLink({ hash, children = hash.slice(0, 8) }: { hash: string; children?: string }) {
  return hasCommit(hash) ? <a class="path" href={addressOf("commits", hash)}>{children}</a> : <>{children}</>;
}

function Rest({ label, spans }: { label: string; spans: readonly Span[] }) {
  const [isOpen, setIsOpen] = useState(false), holder = useRef<HTMLSpanElement>(null);
  const [, separator, words] = /^(\W*)(.*)/.exec(label)!;
  const open = () => {
    setIsOpen(true);
    // The button that has the focus is about to go.
    holder.current!.focus();
  };
  return (
    <span class="frame" tabIndex={-1} ref={holder}>
      {isOpen ? <Spans spans={spans} /> : (
        <>
          {separator}
          <button type="button" class="quiet" onClick={open}>{words}</button>
        </>
      )}
    </span>
  );
}

function OneSpan({ span }: { span: Span }) {
  if (typeof span === "string") return <>{span}</>;
  if ("path" in span) return <FileLink {...span} />;
  const { code, folder, definition, commit, rest } = span;
  if (definition) return <DefinitionLink to={definition}>{code}</DefinitionLink>;
  if (commit) return <CommitLink hash={commit}>{code}</CommitLink>;
  if (rest) return <Rest label={code} spans={rest} />;
  if (folder === undefined) return <code>{code}</code>;
  return <FolderLink path={folder}>{code}</FolderLink>;
}

export function Spans({ spans }: { spans: readonly Span[] }) {
  return <>{spans.map((span, i) => <OneSpan key={i} span={span} />)}</>;
}
