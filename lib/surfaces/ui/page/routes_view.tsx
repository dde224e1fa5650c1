import type { RouteRow } from "../../../analysis/entities.ts";
import { useParam } from "./address.ts";
import { useAnswer } from "./api.ts";
import { DefinitionLink, PlaceLink } from "./links.tsx";
import { Answer, Card, count, Empty, Some, TYPING_MS, Warnings } from "./parts.tsx";

export function Route({ route: { method, route, handler, path, line, clients } }: { route: RouteRow }) {
  return (
    <div class="route">
      <b class="path">{method}</b>
      <span class="path">
        {route} {route.includes("…") && <span class="note">(… is known only at run time)</span>}
      </span>
      <div>
        {handler ? <DefinitionLink to={handler} /> : <span class="note">No handler here; declared at</span>}
        {" "}
        <PlaceLink {...handler ?? { path, line }} />
        {clients.length > 0 && (
          <details>
            <summary class="note">{requestsOf(clients)}</summary>
            <Some
              items={clients}
              draw={(client) => (
                <>
                  <PlaceLink {...client} /> {client.guess && (
                    <span class="note">
                      a guess: its method or its base is not known, or another route fits too
                    </span>
                  )}
                </>
              )}
            />
          </details>
        )}
      </div>
    </div>
  );
}

export function RoutesView() {
  const [query, setQuery] = useParam("query");
  return (
    <Answer to={useAnswer("routes", { query }, TYPING_MS)}>
      {({ routes, total, warnings }) => {
        const { own = [], others = [] } = Object.groupBy(
          routes,
          ({ role }) => role === "source" ? "own" : "others",
        );
        const list = (title: string, items: readonly RouteRow[], name: string, first: number) => (
          <Card title={title}>
            <Some {...{ items, name, first }} draw={(route) => <Route route={route} />} />
          </Card>
        );
        return (
          <>
            <Warnings warnings={warnings} />
            {total === 0 ? <Empty>No HTTP route of a known framework was found.</Empty> : (
              <>
                <label>
                  Find a route
                  <input
                    type="search"
                    placeholder="A URL, or any parts of its method, path or handler"
                    value={query}
                    onInput={(event) => setQuery(event.currentTarget.value)}
                  />
                </label>
                {list(count(own.length, "route"), own, "routes", 100)}
                {others.length > 0 && list(`${others.length} in tests and examples`, others, "others", 6)}
              </>
            )}
          </>
        );
      }}
    </Answer>
  );
}

function requestsOf(clients: readonly { guess?: boolean }[]): string {
  const guesses = clients.filter(({ guess }) => guess).length, sure = clients.length - guesses;
  if (sure === 0) return `Perhaps requested in ${count(guesses, "place")}`;
  return `Requested in ${count(sure, "place")}${guesses > 0 ? `, and perhaps in ${guesses} more` : ""}`;
}
