import { useAnswer } from "./api.ts";
import { Chapter } from "./panels.tsx";

/** Without a hash, the uncommitted change. */
export function ChangeView({ hash }: { hash?: string }) {
  return (
    <Chapter title={hash ? "Review" : "Uncommitted"} article={useAnswer("change", hash ? { hash } : {})} />
  );
}
