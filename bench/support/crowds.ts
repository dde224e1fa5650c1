/** Inputs in which one name has very many definitions, subtypes or clients. Each takes a count. */

const many = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("");

export interface Crowd {
  readonly label: string;
  readonly count: number;
  /** What to give `find_symbol`. */
  readonly name: string;
  files(count: number): Record<string, string>;
}

export const CROWDS: readonly Crowd[] = [
  {
    label: "Go interfaces in one file",
    count: 3000,
    name: "Doer0.Do",
    files: (count) => ({
      "go.mod": "module example.com/m\n",
      "all.go": "package m\n" +
        many(count, (i) =>
          `type Doer${i} interface {\n\tDo() int\n}\ntype Worker${i} struct{}\n` +
          `func (w Worker${i}) Do() int { return ${i} }\nfunc run${i}(d Doer${i}) int { return d.Do() }\n`),
    }),
  },
  {
    label: "subclasses in one file",
    count: 30_000,
    name: "Base",
    files: (count) => ({
      "all.py": "class Base:\n    pass\n" + many(count, (i) => `class Kind${i}(Base):\n    pass\n`),
    }),
  },
  {
    label: "routes, with as many clients",
    count: 5000,
    name: "handle_7",
    files: (count) => ({
      "app.py": "from fastapi import FastAPI\napp = FastAPI()\n" +
        many(count, (i) => `@app.get("/api/items/kind${i}/{id}")\ndef handle_${i}(id):\n    pass\n`),
      "client.ts": many(
        count,
        (i) => `export const get${i} = (id) => fetch(\`/api/items/kind${i}/\${id}\`);\n`,
      ),
    }),
  },
];
