"""The calls that a test suite really makes, of those that name the function which they run.

It runs the repository's code, in a scratch copy and with no network. That needs Linux, root and Python 3.12, with the
repository's dependencies installed.

Usage: python3 bench/callers/judges/python_trace.py REPO SCRIPT [ARGUMENT…], as in REPO manage.py test
"""

import ast
import contextlib
import itertools
import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import threading

from python_functions import functions


def trace(root, command):
    """Each (calling code, its instruction, called code) whose caller is under the root."""
    calls = set()

    def record(frame, event, _):
        caller = frame.f_back
        if event == "call" and caller and caller.f_code.co_filename.startswith(root):
            calls.add((caller.f_code, caller.f_code.co_filename, caller.f_lasti, frame.f_code, frame.f_code.co_filename))

    sys.argv, sys.path[0] = command, root
    threading.setprofile_all_threads(record)
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(SystemExit):
        runpy.run_path(os.path.join(root, command[0]), run_name="__main__")
    threading.setprofile_all_threads(None)
    return calls


def call_sites(tree):
    """By where an instruction ends, the name that it calls and that name's line. Reading a property is a call too."""
    for node in ast.walk(tree):
        callee = node.func if isinstance(node, ast.Call) else node
        name = getattr(callee, "attr", None) or getattr(callee, "id", None)
        if name and not isinstance(node, ast.Name):
            yield (node.end_lineno, node.end_col_offset), (name, callee.end_lineno)


def verdicts(root, paths, calls):
    sites, keys = {}, {}
    for path in paths:
        with open(os.path.join(root, path), "rb") as file:
            tree = ast.parse(file.read())
        sites[path] = dict(call_sites(tree))
        for node, name in functions(tree.body):
            # A function's code starts at its first decorator.
            key = keys[path, min(each.lineno for each in [node, *node.decorator_list])] = f"{path}:{node.lineno}"
            yield {"def": key, "name": name, "path": path, "line": node.lineno}
    for caller, caller_file, instruction, called, called_file in calls:
        path = os.path.relpath(caller_file, root)
        _, line, _, column = next(itertools.islice(caller.co_positions(), instruction // 2, None))
        name, line = sites.get(path, {}).get((line, column), (None, None))
        # A mock's function is made from a string, and says nothing of what the line means.
        if name == called.co_name and not called_file.startswith("<"):
            to = keys.get((os.path.relpath(called_file, root), called.co_firstlineno), "outside")
            # Another run could reach another class's method from the same line.
            yield {"call": name, "path": path, "line": line, "to": to, "virtual": "." in called.co_qualname}


with tempfile.TemporaryDirectory() as scratch:
    tracked = subprocess.check_output(["git", "ls-files", "*.py"], cwd=sys.argv[1], text=True).splitlines()
    copy = shutil.copytree(sys.argv[1], os.path.join(scratch, "repo"), symlinks=True)
    os.chdir(copy)
    os.unshare(os.CLONE_NEWNET)
    print(*sorted({json.dumps(each) for each in verdicts(copy, tracked, trace(copy, sys.argv[2:]))}), sep="\n")
