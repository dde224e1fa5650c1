import { advise } from "../../base/advice.ts";
import { RepoloreError } from "../../base/errors.ts";
import { listSome, oneLine, showPath } from "../../base/wording.ts";
import type { Facts } from "../../memory/fact_log.ts";
import type { Fact } from "../../model/memory.ts";

const SHORTEST_PREFIX = 4;

/** The active fact with this id, or with the only id that starts so. */
export function findFact({ active, ended }: Facts, written: string): Fact {
  const id = written.trim().toLowerCase();
  const starting = id.length < SHORTEST_PREFIX ? [] : active.filter((fact) => fact.id.startsWith(id));
  const fact = active.find((each) => each.id.toLowerCase() === id) ??
    (starting.length === 1 ? starting[0] : undefined);
  const stores = new Set(
    active.filter((each) => each.id === fact?.id).map(({ repository = "." }) => repository),
  );
  if (stores.size > 1) {
    throw new RepoloreError(
      "invalid_argument",
      `Fact ${fact!.id} is in several repositories here: ${
        listSome([...stores].map(showPath), 12)
      }. Pass one of these folders as path.`,
    );
  }
  if (fact) return fact;
  if (ended.has(id)) {
    throw new RepoloreError(
      "invalid_argument",
      `Fact ${id} is already ${ended.get(id)}. Add a new fact instead.`,
    );
  }
  const fault = starting.length > 1 ? "More than one fact has an id that starts with" : "No fact has the id";
  throw new RepoloreError(
    "not_found",
    `${fault} ${oneLine(written, 40)}. ${advise("list_facts gives the ids.")}`,
  );
}
