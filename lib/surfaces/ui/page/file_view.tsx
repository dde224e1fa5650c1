import type { FileDetails } from "../data.ts";
import { useParam } from "./address.ts";
import { useAnswer } from "./api.ts";
import { mentionsOf } from "./articles.ts";
import { Source } from "./code.tsx";
import { MEASURES } from "./colourings.ts";
import { FactList } from "./fact.tsx";
import { DefinitionLink } from "./links.tsx";
import { Chapter, Panels } from "./panels.tsx";
import { Answer, Bar, Card, count, Empty, fileAddress, Some } from "./parts.tsx";

function Outline({ path, symbols }: { path: string; symbols: FileDetails["symbols"] }) {
  const [, setLine] = useParam("line");
  if (symbols.length === 0) return <Empty>No definitions were found in this file.</Empty>;
  const show = (event: MouseEvent, line: number) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A followed link would draw the page anew.
    event.preventDefault();
    setLine(String(line), "push");
  };
  return (
    <div class="outline">
      <Some
        items={symbols}
        first={40}
        name="outline"
        draw={({ name, line, signature, isMember }) => (
          <div class={isMember ? "signature member" : "signature"} title={signature}>
            <a
              href={fileAddress(path, line)}
              aria-label={`Line ${line}`}
              onClick={(event) =>
                show(event, line)}
            >
              {line}
            </a>
            <DefinitionLink to={{ name, path, line }}>
              {isMember ? name.split(".").at(-1) : name}
            </DefinitionLink>
          </div>
        )}
      />
    </div>
  );
}

function Owners({ owners }: Pick<FileDetails, "owners">) {
  if (owners.length === 0) return <Empty>This file has no commits.</Empty>;
  return (
    <Some
      items={owners}
      first={4}
      name="owners"
      draw={({ author, commits, percent, hasLeft }) => (
        <>
          {author} <span class="note">{count(commits, "commit")}{hasLeft && "; has left"}</span>
          <Bar share={percent / 100} />
        </>
      )}
    />
  );
}

function Details(
  { path, details: { lines, role, movedFrom, symbols, owners } }: { path: string; details: FileDetails },
) {
  const facts = useAnswer("facts", { path }), [line] = useParam("line");
  return (
    <>
      <p class="lead">
        <span class="path">{path}</span>: {count(lines, "line")}; {role}.
        {movedFrom && (
          <>
            {" Moved from "}
            <span class="path">{movedFrom}</span> since the last commit.
          </>
        )}
      </p>
      <div class="split side-right">
        <Card title="Source">
          <Source path={path} marked={Number(line)} />
        </Card>
        <Card title={`Outline (${symbols.length})`}>
          <Outline path={path} symbols={symbols} />
        </Card>
      </div>
      <div class="split side-right">
        <Card title="Facts">
          <Answer to={facts}>
            {(list) => <FactList facts={list} whenEmpty="No fact cites this file." onChange={facts.again} />}
          </Answer>
        </Card>
        <Card title="Owners">
          <Owners owners={owners} />
        </Card>
      </div>
      <Chapter title="Why it is so" article={useAnswer("why", { path })} />
      <Chapter title="Impact of a change" article={useAnswer("impact", { path })} />
    </>
  );
}

export function FileView({ path }: { path: string }) {
  return (
    <Answer to={useAnswer("file", { path })}>{(details) => <Details path={path} details={details} />}</Answer>
  );
}

/** What a report knows of a file. */
export function ReportedFile({ path }: { path: string }) {
  const risks = useAnswer("risks", {}).value;
  return (
    <Answer to={useAnswer("overview", {})}>
      {({ summary, files }) => {
        const file = files.find((each) => each.path === path);
        const known = MEASURES.flatMap((name) => file?.[name] === undefined ? [] : `${name} ${file[name]}`);
        return (
          <>
            <p class="lead">
              <span class="path">{path}</span>
              {file && `: ${[count(file.lines, "line"), ...known].join("; ")}`}. A report holds no source;
              {" "}
              <code>repolore ui</code> shows it.
            </p>
            {risks && <Panels article={mentionsOf(risks, path)} />}
            <Panels article={mentionsOf(summary, path)} />
          </>
        );
      }}
    </Answer>
  );
}
