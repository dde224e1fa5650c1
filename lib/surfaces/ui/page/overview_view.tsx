import { Activity } from "./activity.tsx";
import { useAnswer } from "./api.ts";
import { Panels } from "./panels.tsx";
import { Answer, Card, Empty } from "./parts.tsx";
import { Treemap } from "./treemap.tsx";

export function OverviewView() {
  return (
    <Answer to={useAnswer("overview", {})}>
      {({ summary, files, activity }) => (
        <>
          <p class="lead">{summary.intro}</p>
          {files.length > 0 ? <Treemap files={files} /> : <Empty>This folder has no text files.</Empty>}
          <Card title="Commits a month">
            {activity.length > 0
              ? <Activity months={activity} />
              : <Empty>There are no commits to show.</Empty>}
          </Card>
          <Panels article={summary} first={8} />
        </>
      )}
    </Answer>
  );
}

export function RisksView() {
  return (
    <Answer to={useAnswer("risks", {})}>
      {(risks) => (
        <>
          <p class="lead">{risks.intro}</p>
          <Panels article={risks} />
        </>
      )}
    </Answer>
  );
}
