import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { exists } from "../../base/confine.ts";
import { replaceFile } from "../../base/safe_write.ts";
import { messageOf } from "../../base/errors.ts";
import { listSome, oneLine, plural } from "../../base/wording.ts";
import type { Session } from "../../tools/frame/session.ts";
import { FilePicker } from "./file_picker.ts";
import { Project } from "../project.ts";
import { type Press, type Row, Terminal } from "./terminal.ts";

const TREE_KEYS = "↑↓←→ move  space tick  a all  / search  m map  e export  o open  q quit";
const PAGER_KEYS = "↑↓ PgUp PgDn scroll  q back";
const PROMPT_KEYS = "Enter accept  Ctrl-U clear  Esc cancel";
/** The title, the status and the keys. */
const FRAME_ROWS = 3;

class App {
  readonly done = Promise.withResolvers<void>();
  readonly terminal = new Terminal((press) => this.#press(press), () => this.#draw());
  #project?: Project;
  #picker = new FilePicker([]);
  #top = 0;
  #pager?: { title: string; lines: string[]; top: number };
  #prompt?: { label: string; text: string; accept(text: string): unknown };
  #status = "";
  /** Undefined while the ticked files are being counted. */
  #tokens: number | undefined = 0;
  #counts = 0;
  /** Keys wait for the work that earlier keys began, so that typing ahead does what it says. */
  #turn = Promise.resolve();

  constructor(private readonly session: Session, private readonly signal: AbortSignal, place?: string) {
    this.#queue(() => place === undefined ? this.#askForProject() : this.#open(place));
  }

  #press(press: Press): void {
    if (press.name === "ctrl+c") this.done.resolve();
    else {this.#queue(() =>
        this.#prompt
          ? this.#pressInPrompt(press)
          : this.#pager
          ? this.#pressInPager(press)
          : this.#pressInTree(press)
      );}
  }

  #queue(work: () => unknown): void {
    this.#turn = this.#turn.then(work).catch((error) => this.#say(messageOf(error))).then(() => this.#draw());
  }

  #say(status: string): void {
    this.#status = oneLine(status);
    this.#draw();
  }

  #ask(label: string, text: string, accept: (text: string) => unknown): void {
    this.#prompt = { label, text, accept };
  }

  #pressInPrompt({ name, text }: Press): unknown {
    const prompt = this.#prompt!;
    if (text !== undefined) prompt.text += text;
    else if (name === "backspace") prompt.text = Array.from(prompt.text).slice(0, -1).join("");
    else if (name === "ctrl+u") prompt.text = "";
    else if (name === "escape" || name === "return") {
      this.#prompt = undefined;
      return name === "return" ? prompt.accept(prompt.text.trim()) : undefined;
    }
  }

  #stepOf(name: string): number {
    const page = this.terminal.size.rows - FRAME_ROWS;
    const steps: Record<string, number> = {
      up: -1,
      k: -1,
      down: 1,
      j: 1,
      pageup: -page,
      pagedown: page,
      home: -Infinity,
      end: Infinity,
    };
    return steps[name] ?? 0;
  }

  #pressInPager({ name }: Press): void {
    const pager = this.#pager!;
    const last = pager.lines.length - this.terminal.size.rows + FRAME_ROWS;
    pager.top = Math.max(0, Math.min(last, pager.top + this.#stepOf(name)));
    if (name === "q" || name === "escape") this.#pager = undefined;
  }

  async #pressInTree({ name }: Press): Promise<void> {
    const [project, picker] = [this.#project, this.#picker];
    const { path, isFolder } = picker.current ?? {};
    this.#status = "";
    picker.move(this.#stepOf(name));
    if (name === "q") this.done.resolve();
    else if (name === "o") this.#askForProject();
    else if (!project) return;
    else if (name === "left" || name === "h") picker.fold();
    else if (name === "right" || name === "l" || (name === "return" && isFolder)) picker.unfold();
    else if (name === "return" && path) this.#page(path, await project.read(path));
    else if (name === "a" || (name === " " && path)) this.#toggle(project, name === "a" ? "" : path!);
    else if (name === "/") {
      this.#ask("Search paths and contents", "", (query) => this.#search(project, query));
    } else if (name === "escape") picker.show(picker.paths, false);
    else if (name === "m") {
      this.#ask(
        "Task, or nothing for a tour",
        "",
        async (task) => this.#page("Map", await project.map(task)),
      );
    } else if (name === "e" && picker.ticked.size === 0) this.#say("Tick some files first, with space or a.");
    else if (name === "e") this.#ask("Export to", "pack.md", (file) => this.#export(project, resolve(file)));
  }

  #askForProject(): void {
    this.#ask("Folder or GitHub URL", ".", (place) => this.#open(place || "."));
  }

  async #open(place: string): Promise<void> {
    this.#say("Opening…");
    const onProgress = (done: number, total: number) =>
      done % 100 === 0 && this.#say(`Indexing ${done}/${total}`);
    this.#project = await Project.open(place, this.session, { signal: this.signal, onProgress });
    this.#picker = new FilePicker(this.#project.paths);
    [this.#tokens, this.#counts] = [0, this.#counts + 1];
    this.#say(this.#picker.paths.length === 0 ? "It has no files." : "");
  }

  #page(title: string, text: string): void {
    this.#pager = { title, lines: text.split("\n"), top: 0 };
  }

  #toggle(project: Project, path: string): void {
    this.#picker.toggle(path);
    this.#tokens = undefined;
    const count = ++this.#counts;
    project.weigh([...this.#picker.ticked], () => count === this.#counts).then((weighed) => {
      if (count === this.#counts) this.#tokens = weighed?.tokens;
      this.#draw();
    }, (error) => this.#say(messageOf(error)));
  }

  async #search(project: Project, query: string): Promise<void> {
    if (query === "") return this.#picker.show(this.#picker.paths, false);
    const { paths, isCut } = await project.search(query);
    this.#picker.show(paths, true);
    this.#say(
      `${isCut ? "The best " : ""}${plural(paths.length, "file")} with ${
        JSON.stringify(query)
      }. Esc shows all.`,
    );
  }

  async #export(project: Project, file: string, mayReplace = false): Promise<void> {
    if (!mayReplace && exists(file)) {
      return this.#ask(
        "It exists. Replace it? (y/n)",
        "",
        (answer) => /^y/i.test(answer) && this.#export(project, file, true),
      );
    }
    this.#say("Packing…");
    const { text, tokens, files, leftOut } = await project.pack([...this.#picker.ticked]);
    replaceFile(this.session.workspaces.outputFile(file), Buffer.from(`${text}\n`));
    const missed = listSome(leftOut.map(({ path, why }) => `${path} (${why})`), 3);
    this.#say(
      `Wrote ${plural(files, "file")}, ${plural(tokens, "token")}, to ${file}${
        missed && `. Left out: ${missed}`
      }`,
    );
  }

  #draw(): void {
    const height = Math.max(1, this.terminal.size.rows - FRAME_ROWS);
    const [picker, pager, prompt] = [this.#picker, this.#pager, this.#prompt];
    this.#top = Math.min(picker.cursor, Math.max(this.#top, picker.cursor - height + 1));
    const body: Row[] = pager
      ? pager.lines.slice(pager.top, pager.top + height).map((text) => ({ text }))
      : picker.rows.slice(this.#top, this.#top + height)
        .map((node) => ({ text: picker.label(node), style: node === picker.current ? "chosen" : "plain" }));
    const tally = `${picker.ticked.size} ticked, ${
      this.#tokens === undefined ? "counting…" : plural(this.#tokens, "token")
    }`;
    this.terminal.draw([
      {
        text: ` repolore │ ${tally} │ ${pager?.title ?? this.#project?.label ?? "no project"}`,
        style: "bar",
      },
      ...Array.from({ length: height }, (_, i) => body[i] ?? { text: "" }),
      { text: prompt ? ` ${prompt.label}: ${prompt.text}█` : ` ${this.#status}` },
      { text: ` ${prompt ? PROMPT_KEYS : pager ? PAGER_KEYS : TREE_KEYS}`, style: "faint" },
    ]);
  }
}

/** Runs until the user quits or `signal` aborts. Without `place`, it asks for one. */
export async function runTui(session: Session, signal: AbortSignal, place?: string): Promise<void> {
  const app = new App(session, signal, place);
  using _restored = app.terminal;
  signal.addEventListener("abort", () => app.done.resolve());
  await app.done.promise;
}
