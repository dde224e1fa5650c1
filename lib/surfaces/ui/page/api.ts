/// <reference lib="dom" />
import { useEffect, useState } from "preact/hooks";
import type { Api, PageData } from "../data.ts";

const { answers }: PageData = JSON.parse(document.getElementById("data")!.textContent!);

/** A report has its answers in the page, and no server behind it. */
export const IS_REPORT = answers !== undefined;

/** Moves the launch's token out of the address bar, to where a reload finds it. */
export function keepToken(): void {
  const token = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!token || IS_REPORT) return;
  sessionStorage.setItem("token", token);
  history.replaceState(null, "", location.pathname);
}

export async function ask<Route extends keyof Api>(
  route: Route,
  args: Api[Route][0],
  signal?: AbortSignal,
): Promise<Api[Route][1]> {
  if (answers) return answers[route as keyof typeof answers];
  const { result, error } = await fetch(`/api/${route}`, {
    method: "POST",
    headers: { authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: JSON.stringify(args),
    signal,
  }).then((response) => response.json()).catch((cause) => {
    throw new Error("The server does not answer. Start `repolore ui` again, and open its new address.", {
      cause,
    });
  });
  if (error) throw new Error(error.message);
  return result;
}

export interface Asked<T> {
  /** The last answer stays while the next is on its way. */
  readonly value?: T;
  readonly error?: string;
  readonly isLoading: boolean;
  again(): void;
}

/** Asks whenever the arguments change, once they have rested for `delayMs`. Without arguments it asks nothing. */
export function useAnswer<Route extends keyof Api>(
  route: Route,
  args: Api[Route][0] | undefined,
  delayMs = 0,
): Asked<Api[Route][1]> {
  const [round, setRound] = useState(0);
  const [last, setLast] = useState<{ key?: string; value?: Api[Route][1]; error?: string }>({});
  const key = args && JSON.stringify([route, args, round]);
  useEffect(() => {
    if (!args) return setLast({});
    const wanted = new AbortController();
    const timer = setTimeout(async () => {
      const outcome = await ask(route, args, wanted.signal)
        .then((value) => ({ value }), (error: Error) => ({ error: error.message }));
      if (!wanted.signal.aborted) setLast({ key, ...outcome });
    }, last.key === undefined ? 0 : delayMs);
    return () => {
      clearTimeout(timer);
      wanted.abort();
    };
  }, [key]);
  const isLoading = last.key !== key;
  return {
    value: last.value,
    error: isLoading ? undefined : last.error,
    isLoading,
    again: () => setRound((n) => n + 1),
  };
}
