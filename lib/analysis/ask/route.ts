/** Tells the kind of a question from its words, with no model. */
import { type CommitFilter, commitFilterIn } from "./commit_filter.ts";
import { type Mention, mentionIn, withoutNames } from "./mention.ts";

export type Kind =
  | "purpose"
  | "structure"
  | "stack"
  | "dependencies"
  | "entry_points"
  | "commands"
  | "largest"
  | "most_changed"
  | "contributors"
  | "recent_commits"
  | "risk"
  | "why_structure"
  | "why"
  | "owner"
  | "impact"
  | "callees"
  | "implementations"
  | "trace"
  | "routes"
  | "settings"
  | "tables"
  | "where"
  | "search";

export interface Intent {
  readonly kind: Kind;
  /** The part of the repository that the question is about, if it names one. */
  readonly mention?: Mention;
  readonly filter?: CommitFilter;
}

interface Rule {
  readonly kind: Kind;
  /** All must be found. */
  readonly cues: readonly RegExp[];
  /** The kind for a question that has these cues and names something. */
  readonly named?: Kind;
}

/** Any of the words or phrases, whole. `~` stands for any ending, and `…` for a few words. */
function any(list: string): RegExp {
  const phrases = list.split(/,(?!\d+\})/).map((phrase) =>
    phrase.trim().replaceAll("~", "\\w*").replaceAll(" … ", "(?: \\S+){0,6} ")
  );
  return new RegExp(`(?<![\\w-])(?:${phrases.join("|")})(?![\\w-])`);
}

const WHO = any("who,whom,whose");
const PEOPLE = any("contributors?,committers?,authors?,maintainers?,developers,devs,people,team,engineers");
const WHY = any("why,how come,rationale,reasons?,reasoning,motivation,story,backstory");
const LAYOUT = any(
  `structured?,structures,organi[sz]~,la(?:id|y) ?out,architect~,arranged,(?:it|this|repo~|project|code~) (?:is )?(?:split|divided),monorepo,
  folders,directories,(?:file|folder|directory|source) tree,hierarchy,top-level,workspaces?`,
);
const ALTER = any(
  `chang~,remov~,delet~,renam~,touch~,edit~,modif~,refactor~,drop~,rewrit~,mov(?:e|ed|ing),replac~,
  rid,rip~,alter~,updat~,tweak~,mess~,gone,went away`,
);
const LISTING = any(
  "^(?:what|which) (?:\\w+ ){0,3}(?:endpoints?|routes|variables?|vars?|tables|schema),^list,^show,all the,how many",
);
const MOST = any("most,top,often,frequent~,constantly,always,keeps?,a lot,highest,all the time");

/** The first rule that holds decides, so the narrow come before the broad. */
const RULES: readonly Rule[] = [
  {
    kind: "trace",
    cues: [any("x … x"), any("reach~,gets? (?:from … )?to,leads? to,ends? up,path,chain,flow,trace")],
  },
  {
    kind: "search",
    named: "callees",
    cues: [any("^(?:what|which) (?:\\w+ ){0,2}does … (?:call|invoke),callees")],
  },
  {
    kind: "search",
    named: "implementations",
    cues: [
      any(
        "sub(?:class|type)~,implementations,implementers,(?:who|which|what) (?:(?!does |do )\\w+ ){0,2}(?:extends?|overrides?|inherits?|implement|implements (?:the )?(?:x|\\w+ interface))",
      ),
    ],
  },
  { kind: "routes", cues: [LISTING, any("endpoints?,routes")] },
  { kind: "settings", cues: [LISTING, any("env(?:ironment)? (?:variables?|vars?)")] },
  { kind: "tables", cues: [LISTING, any("tables,database schema")] },
  {
    kind: "recent_commits",
    cues: [any("^(?:what|which|were|was|has|have|any|list|show)"), any("revert~,rolled back,backed out")],
  },
  { kind: "search", named: "why", cues: [any("^when (?:was|were|did),(?:which|what) commit")] },
  { kind: "impact", cues: [any("who"), any("calls?,uses?,imports?,depends,relies,references,consumes")] },
  { kind: "risk", cues: [any("bus factor,truck factor,knowledge silos?,(?:one|single) person")] },
  { kind: "contributors", named: "owner", cues: [WHO] },
  {
    kind: "contributors",
    named: "owner",
    cues: [any("(?:code ?)?owners?,ownership,experts?,reviewers?,go-to person")],
  },
  { kind: "why_structure", cues: [WHY, LAYOUT] },
  { kind: "why_structure", cues: [LAYOUT, any("evolv~,came? to be,come about,end(?:ed)? up,history")] },
  { kind: "why_structure", named: "why", cues: [any("design (?:decisions?|choices?|rationale)")] },
  { kind: "why_structure", named: "why", cues: [WHY] },
  {
    kind: "impact",
    cues: [
      any(
        `impact~,blast radius,ripple~,knock-on,fallout,affect~,callers?,call sites,usages?,dependents,importers,
      (?:what|which)(?: \\w+)? (?:depends?|rel(?:y|ies)) on \\S+,(?:what|which \\w+|anything|anyone|everything that)(?: else| still)? (?:calls?|uses|imports?) \\S+,
      (?:where|(?<!^(?:what|which) .*)is) … (?:used|called|imported|referenced)(?: anywhere| from)?$,safe(?:ly)?(?: to)? (?:delete|remove|rename|change|drop)`,
      ),
    ],
  },
  {
    kind: "impact",
    cues: [
      any("if,when,after,by,without,before,consequences?,effects?"),
      ALTER,
      any(`break~,broke~,happens?,fail~,stops?,wrong,
      consequences?,effects?,need~,have to,tests?,retest,check,else,blows? up,hit,safe~`),
    ],
  },
  { kind: "impact", cues: [any("^(?:would|will|does|can|could)"), ALTER, any("break~,safe~")] },
  { kind: "impact", cues: [any("^can (?:i|we) (?:delete|remove|drop|rename|get rid)")] },
  {
    kind: "risk",
    cues: [
      any(
        `scar(?:y|ier|iest|e[ds]?),risk~,danger~,fragil~,brittle,afraid,nervous,anxious,wary,cautious,concern(?:ed|ing),fear~,worr~,careful,beware,watch out,landmines?,
      minefields?,dragons,gotchas?,pitfalls?,tech(?:nical)? debt,bugg(?:y|iest),(?:bug|error)-prone,most (?:bugs|fixes),nasty,
      nastiest,hairy,hairiest,messiest,unstable,trouble~,problem areas?,problematic,avoid touching,likely to break,
      breaks? (?:the )?(?:most|often),keeps? breaking,red flags?,smells?,bite,weak (?:spots?|points?),todos,^where (?:do|are) (?:the |most )*(?:bugs|regressions|defects),
      (?:bugs|regressions) … (?:cluster|come from|keep|recur)`,
      ),
    ],
  },
  {
    kind: "most_changed",
    cues: [any("churn~,hot ?spots?,hot (?:files|paths|code),hottest,volatile,busiest")],
  },
  { kind: "contributors", named: "owner", cues: [PEOPLE] },
  {
    kind: "recent_commits",
    cues: [
      any(
        `recent~,lately,latest,newest,last,yesterday,today,this (?:week|month|year),past (?:\\w+ )?(?:days?|weeks?|months?)`,
      ),
      any(
        "commit~,chang~,happen~,activity,work~,land~,merged?,updat~,going on,history,shipped,done,modif~,touched,added,new",
      ),
    ],
  },
  {
    kind: "most_changed",
    cues: [
      MOST,
      any("chang~,edit~,modif~,touch~,commits,committed,activ~,rewritten,revis~,updated,attention"),
    ],
  },
  {
    kind: "recent_commits",
    cues: [
      any(
        "what is new,what changed,what has changed,git log,commit (?:log|history),commits$,catch me up,(?:still|actively) (?:active|maintained|developed)",
      ),
    ],
  },
  {
    kind: "why_structure",
    named: "why",
    cues: [any("history (?:of|behind),origin of,come from,what happened to,the deal with")],
  },
  {
    kind: "largest",
    cues: [
      any(
        `(?:largest|biggest|longest|heaviest|fattest)(?! (?:prefix|match|common)),(?:big|large|huge|long|giant|massive|oversized|bloated|enormous) (?:source )?(?:files|modules|classes),
      most (?:lines|code),by (?:size|lines?|length),lines of code,loc,how (?:big|large),how many (?:files|lines),too (?:big|long|large)`,
      ),
    ],
  },
  {
    kind: "entry_points",
    cues: [
      any(
        `entry[ -]?points?,entry files?,main (?:function|file|method|program)s?,where is main,executables?,binaries,
      (?:where|how) does (?:the |this )?(?:execution|program|app|application|it|project|code|everything|server|cli) (?:start|begin|boot|kick off),
      start reading,starting point,runs first,(?:run|executed|loaded) first,where (?:do|should) i (?:start|begin)`,
      ),
    ],
  },
  {
    kind: "commands",
    cues: [
      any(
        `how (?:do|can|should|would) (?:i|we|you|one),how to,commands?,steps?,instructions?,way to,what do i (?:type|run|need),
        how (?:is|are) (?:it|this|this project|the project|the tests|tests),^(?:run|build|running|building)`,
      ),
      any(
        `run~,build~,built,compil~,test~,install~,set(?:ting)? (?:\\S+ ){0,2}up,setup,launch~,lint~,get~ started,
        start (?:it|this|the (?:dev |development )?(?:app|server|project)),spin … up,get … (?:going|working)`,
      ),
    ],
  },
  {
    kind: "commands",
    cues: [
      any(
        "getting started,dev(?:elopment)? (?:setup|environment),(?:npm|build) scripts,make targets,locally",
      ),
    ],
  },
  {
    kind: "dependencies",
    cues: [
      any(
        `dependenc(?:y|ies)(?! injection),deps,third[ -]party,requirements,(?:depends?|rel(?:y|ies)) on$,pulls? in,
      (?:which|what|external|outside|list|the|any|many) (?:\\w+ )?(?:libraries|libs|gems),(?:external|outside|npm|pip) (?:packages|crates|modules),
      (?:packages|crates|modules) … (?:use|used|need|needed|required?|installed)`,
      ),
    ],
  },
  {
    kind: "stack",
    cues: [
      any(
        `(?:tech |technology )?stack(?! ?(?:trace|overflow|frame)),tech,technolog~,(?:what|which) (?:\\w+ )?(?:languages?|frameworks?|runtimes?|databases?),
      languages,frameworks,(?:written|coded|programmed) in,(?:built|made) (?:with|on|using|in),toolchain,tooling,build (?:system|tool)s?,
      package manager,(?:what|which) (?:\\w+ )?version of,(?:python|node|java|go|rust|ruby) versions?,(?:what|which) versions of`,
      ),
    ],
  },
  { kind: "structure", cues: [any("where"), any("what lives,everything,things")] },
  { kind: "where", cues: [any("where,locate,find,point me,take me")] },
  { kind: "structure", named: "where", cues: [any("how (?:is|are) … (?:structured|organi[sz]ed) in")] },
  { kind: "structure", cues: [LAYOUT] },
  {
    kind: "structure",
    cues: [
      any(
        `tour,lay of the land,map of,fits? together,way around,makes? up,made up of,consists? of,composed of,
(?:what|which) (?:modules|packages|components|crates) (?:are there|exist),(?:main|major|key) (?:parts|components|modules|pieces|packages)`,
      ),
    ],
  },
  {
    kind: "where",
    cues: [
      any(
        "(?:which|what) (?:files?|modules?|class|functions?|code|part|package|method),the code (?:that|for),what (?:handles|implements)",
      ),
    ],
  },
  {
    kind: "purpose",
    named: "search",
    cues: [
      any(
        `what (?:is|does|are) (?:\\S+ )?(?:it|this|the),purpose,overview,summar~,describe,explain,tell me about,pitch,tl;?dr,gist,nutshell,
      what problem,the point,looking at,goal,introduc~,what (?:kind|sort|type) of,what can … do`,
      ),
    ],
  },
];

/** Kinds that make no sense about the whole project, where its name must mean something inside it. */
const ABOUT_A_PART: readonly Kind[] = ["impact", "where", "search"];

export function route(
  question: string,
  projectNames: readonly string[] = [],
  isAuthor?: (name: string) => boolean,
): Intent {
  const { filter, rest } = commitFilterIn(question, isAuthor), plain = routeProject(question, projectNames);
  // Only a question about commits has a use for a time or an author.
  const isAboutCommits = plain.kind === "recent_commits" ||
    (Object.keys(filter).length > 0 && ["search", "purpose"].includes(plain.kind) &&
      !/^how\b/i.test(question));
  return isAboutCommits
    ? { kind: "recent_commits", mention: routeProject(rest, projectNames).mention, filter }
    : plain;
}

function routeProject(question: string, projectNames: readonly string[]): Intent {
  const own = new Set(projectNames.map((name) => name.toLowerCase()));
  const general = routeText(
    question.replace(
      /[\w./@-]*[\w/]/g,
      (word, at) => own.has(word.toLowerCase()) && question[at - 1] !== "`" ? "this project" : word,
    ),
  );
  return ABOUT_A_PART.includes(general.kind) && !general.mention ? routeText(question) : general;
}

function routeText(question: string): Intent {
  // A name such as `risk_report.ts` must not be taken for a cue.
  const text = withoutNames(question).toLowerCase().replace(/[?!.,:"]+/g, " ").replace(/\s+/g, " ").trim();
  const rule = RULES.find(({ cues }) => cues.every((cue) => cue.test(text)));
  const mention = mentionIn(question);
  return { kind: (mention && rule?.named) || (rule?.kind ?? "search"), mention };
}
