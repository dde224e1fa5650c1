/// <reference lib="dom" />
import { useEffect, useState } from "preact/hooks";
import { ask, IS_REPORT } from "./api.ts";

const PAUSE_MS = { least: 1500, most: 10_000 };
/** In a large repository, watching takes no more than a tenth of the server's time. */
const PAUSE_PER_LOOK = 10;

/** Watches a folder while the page can be seen: the repository for "", and none for undefined. `fault` says why it cannot. */
export function useRevision(place: string | undefined): { changes: number; fault?: string } {
  const [changes, setChanges] = useState(0), [fault, setFault] = useState<string>();
  useEffect(() => {
    if (IS_REPORT || place === undefined) return;
    const wanted = new AbortController(), { signal } = wanted;
    let seen: string | undefined, timer: ReturnType<typeof setTimeout> | undefined, isLooking = false;
    async function look() {
      if (isLooking || (document.hidden && seen !== undefined)) return;
      clearTimeout(timer);
      isLooking = true;
      const start = performance.now(), isFirst = seen === undefined;
      try {
        const revision = await ask("revision", { place }, signal);
        if (!isFirst && revision !== seen) setChanges((count) => count + 1);
        seen = revision;
        setFault(undefined);
      } catch (error) {
        if (signal.aborted) return;
        seen = "";
        setFault((error as Error).message);
      }
      isLooking = false;
      const pause = isFirst ? 0 : PAUSE_PER_LOOK * (performance.now() - start);
      timer = setTimeout(look, Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, pause)));
    }
    document.addEventListener("visibilitychange", look, { signal });
    look();
    return () => {
      wanted.abort();
      clearTimeout(timer);
    };
  }, [place]);
  return { changes, fault };
}
