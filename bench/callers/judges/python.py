"""Jedi's verdicts. It infers types and is no compiler, so a call with several meanings stays open.

Usage: python3 bench/callers/judges/python.py REPO
"""

import ast
import json
import os
import subprocess
import sys

import jedi
from python_functions import functions


def verdicts(path, project):
    with open(path, encoding="utf-8") as file:
        text = file.read()
    tree, lines = ast.parse(text), text.split("\n")
    script = jedi.Script(text, path=path, project=project)
    for node, name in functions(tree.body):
        yield {"def": f"{os.path.abspath(path)}:{node.lineno}", "name": name, "line": node.lineno}
    for callee in (node.func for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(callee, "attr", None) or getattr(callee, "id", None)
        if name is None:
            continue
        line = callee.end_lineno
        # The parser counts bytes, and Jedi characters.
        column = len(lines[line - 1].encode()[: callee.end_col_offset].decode())
        verdict = {"call": name, "line": line}
        try:
            found = script.goto(line, column, follow_imports=True)
        except Exception as error:
            print(f"{path}:{line}: Jedi failed with {error!r}", file=sys.stderr)
            found = []
        # Overloads are one meaning.
        if len({(each.module_path, each.full_name) for each in found}) == 1:
            # A parameter shares its line with its function, which it is not.
            verdict["to"] = "parameter" if found[0].type == "param" else f"{found[0].module_path}:{found[0].line}"
            # A variable or an attribute may hold any function.
            verdict["virtual"] = found[0].type == "statement"
        yield verdict


os.chdir(sys.argv[1])
repository = jedi.Project(os.getcwd(), added_sys_path=[os.path.abspath("src")])
for source in subprocess.check_output(["git", "ls-files", "*.py"], text=True).splitlines():
    try:
        for each in verdicts(source, repository):
            print(json.dumps({**each, "path": source}))
    except (SyntaxError, UnicodeDecodeError) as error:
        print(f"{source} is left out: {error}", file=sys.stderr)
