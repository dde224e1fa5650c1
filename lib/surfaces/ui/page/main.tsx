/// <reference lib="dom" />
import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Address, useAddress } from "./address.ts";
import { IS_REPORT, keepToken, Revision, useAnswer } from "./api.ts";
import { ChangeView } from "./change_view.tsx";
import { CommitView } from "./commit_view.tsx";
import { DefinitionView } from "./definition_view.tsx";
import { FileFinder } from "./file_finder.tsx";
import { FileView, ReportedFile } from "./file_view.tsx";
import { GraphView } from "./graph_view.tsx";
import { MemoryView } from "./memory_view.tsx";
import { OverviewView, RisksView } from "./overview_view.tsx";
import { PackView } from "./pack_view.tsx";
import { currentStep, followScroll } from "./place.ts";
import { useRevision } from "./revision.ts";
import { RoutesView } from "./routes_view.tsx";
import { TaskView } from "./task_view.tsx";

const VIEWS = [
  { id: "overview", title: "Overview", View: OverviewView },
  { id: "dependencies", title: "Dependencies", View: GraphView },
  { id: "risks", title: "Risks", View: RisksView },
  ...IS_REPORT ? [] : [
    { id: "change", title: "Change", View: ChangeView },
    { id: "files", title: "Files", View: FileFinder },
    { id: "routes", title: "Routes", View: RoutesView },
    { id: "task", title: "Task", View: TaskView },
    { id: "pack", title: "Pack", View: PackView },
    { id: "memory", title: "Memory", View: MemoryView },
  ],
];

/** A view, or the page of one file, definition or commit. */
function pageAt({ view: id, subject, params }: Address) {
  const name = params.get("name");
  if (subject && id === "commits") {
    return { title: `Commit ${subject.slice(0, 8)}`, content: <CommitView hash={subject} /> };
  }
  if (subject && id === "definitions" && name) {
    return {
      title: name,
      content: <DefinitionView path={subject} name={name} line={Number(params.get("line"))} />,
    };
  }
  if (subject && id === "files") {
    const content = IS_REPORT ? <ReportedFile path={subject} /> : <FileView path={subject} />;
    return { id, title: subject.split("/").at(-1), content };
  }
  const view = VIEWS.find((each) => each.id === id) ?? VIEWS[0];
  return { ...view, content: <view.View /> };
}

function showTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

function switchTheme(): void {
  const isDark = localStorage.getItem("theme")?.includes("dark") ??
    matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", isDark ? "light" : "dark");
  showTheme();
}

function App() {
  const address = useAddress(), { id, title, content } = pageAt(address);
  const heading = useRef<HTMLHeadingElement>(null);
  const name = useAnswer("name", {}).value, { changes, fault } = useRevision("");
  useEffect(() => followScroll(() => heading.current?.focus({ preventScroll: true })), []);
  useEffect(() => {
    document.title = [title, name, "repolore"].filter(Boolean).join(" · ");
  }, [title, name]);
  return (
    <Revision.Provider value={changes}>
      <header>
        <p class="brand">
          <span>repolore</span> {name}
        </p>
        <nav aria-label="Views">
          {VIEWS.map((each) => (
            <a key={each.id} href={`#/${each.id}`} aria-current={each.id === id ? "page" : undefined}>
              {each.title}
            </a>
          ))}
        </nav>
        <button type="button" onClick={switchTheme}>Switch theme</button>
      </header>
      <main class="stack">
        <h1 tabIndex={-1} ref={heading}>{title}</h1>
        <div class="stack" key={`${currentStep()} ${address.view} ${address.subject}`}>{content}</div>
      </main>
      {fault && <p class="fault" role="status">This view may be out of date. {fault}</p>}
    </Revision.Provider>
  );
}

// The address of a new launch, pasted over this one.
addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
// The second click of a double click would act again, or on whatever has taken the button's place.
addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target as Element).closest(".fact button, form button, .tile, a")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
// Browsers tick a box with Space alone.
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement && target.type === "checkbox") target.click();
});
keepToken();
showTheme();
render(<App />, document.getElementById("app")!);
