import type { Article, Span } from "../data.ts";
import { Card, FileLink, showNumber, Some, Warnings } from "./parts.tsx";

function Spans({ spans }: { spans: readonly Span[] }) {
  return (
    <>
      {spans.map((span, i) =>
        typeof span === "string"
          ? span
          : "path" in span
          ? <FileLink key={i} path={span.path} />
          : <code key={i}>{span.code}</code>
      )}
    </>
  );
}

/** A tool's answer, with a card for each of its sections. */
export function Panels({ article, first }: { article: Article; first?: number }) {
  return (
    <>
      <Warnings warnings={article.warnings} />
      <div class="columns">
        {article.panels.map(({ heading, notes, entries, omitted }) => (
          <Card key={heading} title={heading}>
            {notes.map((spans, i) => (
              <p key={i} class="note">
                <Spans spans={spans} />
              </p>
            ))}
            {entries.length > 0 && (
              <Some
                items={entries}
                first={first}
                draw={({ spans, details }) => (
                  <>
                    <Spans spans={spans} />
                    {details.map((detail, i) => <blockquote key={i}>{detail}</blockquote>)}
                  </>
                )}
              />
            )}
            {omitted > 0 && <p class="note">{showNumber(omitted)} more not listed.</p>}
          </Card>
        ))}
      </div>
      {article.footer && <p class="note">{article.footer}</p>}
    </>
  );
}
