import type { ComponentChildren } from "preact";
import type { NamedPlace } from "../../../analysis/calls/places.ts";
import type { FileUses } from "../../../render/uses.ts";
import type { DefinitionDetails } from "../data.ts";
import { useAnswer } from "./api.ts";
import { Source } from "./code.tsx";
import { DefinitionLink, PlaceLink } from "./links.tsx";
import { Chapter } from "./panels.tsx";
import { Answer, Card, count, FileLink, Some, Warnings } from "./parts.tsx";
import { Route } from "./routes_view.tsx";

/** Without `whenEmpty`, an empty list has no card. */
function List<T>({ title, items = [], note, whenEmpty, draw }: {
  title: string;
  items?: readonly T[];
  note?: string;
  whenEmpty?: string;
  draw: (item: T) => ComponentChildren;
}) {
  if (items.length === 0 && !whenEmpty) return null;
  return (
    <Card title={title}>
      {items.length === 0 ? <p class="note">{whenEmpty}</p> : (
        <>
          {note && <p class="note">{note}</p>}
          <Some items={items} name={title} draw={draw} />
        </>
      )}
    </Card>
  );
}

function Uses({ title, files = [], whenEmpty, note }: {
  title: string;
  files?: readonly FileUses[];
  whenEmpty?: string;
  note?: string;
}) {
  const uses = files.flatMap(({ path, uses }) => uses.map((use) => ({ ...use, path })));
  return (
    <List
      title={uses.length > 0 ? `${title}: ${uses.length} in ${count(files.length, "file")}` : title}
      items={uses}
      {...{ whenEmpty, note }}
      draw={({ path, line, symbol, text }) => (
        <>
          {symbol && <DefinitionLink to={{ name: symbol, path, line }} />}{" "}
          <PlaceLink path={path} line={line} />
          <blockquote class="path">{text}</blockquote>
        </>
      )}
    />
  );
}

function Definition({ to }: { to: NamedPlace }) {
  return (
    <>
      <DefinitionLink to={to} /> <PlaceLink {...to} />
    </>
  );
}

function Details({ found }: { found: DefinitionDetails }) {
  const { kind, path, line, start_line: start, end_line: end } = found;
  const lineLink = (at: number) => <FileLink path={path} line={at} text={`line ${at}`} />;
  return (
    <>
      <p class="lead">
        The {kind} at <FileLink path={path} line={line} suffix={`:${line}`} isWhole />.
      </p>
      <Warnings warnings={found.warnings} />
      <Card title="Source">
        <Source path={path} start={start} end={end} />
      </Card>
      <div class="columns">
        <Uses title="Callers and other uses" files={found.bound} whenEmpty="No certain use." />
        <Uses
          title="Calls that may reach it"
          files={found.dispatched}
          note="These call what it overrides or implements."
        />
        <List
          title="Callees"
          items={found.callees}
          whenEmpty="None in this repository."
          draw={(callee) => (
            <>
              <Definition to={callee} />{" "}
              <span class="note">
                {callee.dispatched && "perhaps "}called at {lineLink(callee.called_at)}
              </span>
            </>
          )}
        />
        <List
          title="Calls that were not resolved"
          items={found.unresolvedCalls}
          draw={({ name, line }) => (
            <>
              <code>{name}</code> at {lineLink(line)}
            </>
          )}
        />
        <List
          title="Implementations"
          items={found.implementations}
          draw={(each) => <Definition to={each} />}
        />
        <List title="Routes" items={found.routes} draw={(route) => <Route route={route} />} />
        <Uses title="Same name, not resolved" files={found.possible} note="These may mean something else." />
      </div>
      <Chapter title="History" article={useAnswer("why", { path, lines: `${start}-${end}` })} />
    </>
  );
}

export function DefinitionView({ name, path, line }: NamedPlace) {
  return (
    <Answer to={useAnswer("definition", { name, path, line })}>{(found) => <Details found={found} />}</Answer>
  );
}
