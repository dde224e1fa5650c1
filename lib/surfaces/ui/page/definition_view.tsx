import type { ComponentChildren } from "preact";
import type { NamedPlace } from "../../../analysis/calls/places.ts";
import type { FileUses } from "../../../render/uses.ts";
import type { DefinitionDetails } from "../data.ts";
import { useAnswer } from "./api.ts";
import { Source } from "./code.tsx";
import { FileView } from "./file_view.tsx";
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
      draw={({ path, line, symbol, text, is_import }) => (
        <>
          {symbol && <DefinitionLink to={{ name: symbol, path, line }} />}{" "}
          <PlaceLink path={path} line={line} />
          {is_import && <span class="note">&nbsp;import</span>}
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

const nameAt = ({ name, path, line }: NamedPlace) => (
  <>
    <code>{name}</code> <PlaceLink path={path} line={line} />
  </>
);

function Details({ found }: { found: DefinitionDetails }) {
  const { kind, path, line, start_line: start, end_line: end, overloads } = found;
  const mentions = found.text?.mentions.flatMap(({ path, kind, uses }) =>
    uses.map((use) => ({ ...use, path, kind }))
  );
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
        <Uses
          title="Callers and other uses"
          files={found.bound}
          whenEmpty="No certain use."
          note={overloads.length > 0
            ? `These are the uses of all ${overloads.length + 1} overloads, which are not told apart.`
            : undefined}
        />
        <List
          title="Other overloads"
          items={overloads}
          draw={(each) => <DefinitionLink to={each}>{each.signature || each.name}</DefinitionLink>}
        />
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
                {callee.dispatched && "perhaps "}
                {callee.passed ? "passed as a value" : "called"} at {lineLink(callee.called_at)}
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
        <List
          title="Mentions"
          items={mentions}
          draw={({ path, line, kind, text }) => (
            <>
              <PlaceLink path={path} line={line} /> <span class="note">{kind}</span>
              <blockquote class="path">{text}</blockquote>
            </>
          )}
        />
        <List
          title="Other spellings"
          items={found.spellings?.flatMap(({ name, places }) => places.map((place) => ({ ...place, name })))}
          draw={nameAt}
        />
        <List
          title="Uses of its table"
          items={found.tables?.flatMap(({ name, uses }) => uses.map((place) => ({ ...place, name })))}
          draw={nameAt}
        />
      </div>
      {found.sum && <p class="note">{found.sum}</p>}
      <Chapter title="History" article={useAnswer("why", { path, lines: `${start}-${end}` })} />
    </>
  );
}

export function DefinitionView({ name, path, line }: NamedPlace) {
  return (
    <Answer to={useAnswer("definition", { name, path, line })}>
      {(found) =>
        found ? <Details found={found} /> : (
          <>
            <p class="note">“{name}” has no page of its own, so this is its file.</p>
            <FileView path={path} />
          </>
        )}
    </Answer>
  );
}
