"""Which test file runs each function, in a suite on unittest. It prints `TEST PATH LINE`, with tabs between.

It runs the repository's code, in a scratch copy and with no network. That needs Linux, root and Python 3.12, with the
repository's dependencies installed.

Usage: python3 bench/review/runs/unittest_runs.py REPO SCRIPT [ARGUMENT…], as in REPO manage.py test
"""

import contextlib
import os
import runpy
import shutil
import sys
import tempfile
import threading
import unittest

runs, running = set(), [None]
start_test = unittest.TestResult.startTest


def start(result, test):
    running[0] = sys.modules[type(test).__module__].__file__
    start_test(result, test)


def record(frame, event, _):
    if event == "call" and running[0]:
        runs.add((running[0], frame.f_code.co_filename, frame.f_code.co_firstlineno, frame.f_code.co_name))


with tempfile.TemporaryDirectory() as scratch:
    root = shutil.copytree(sys.argv[1], os.path.join(scratch, "repo"), symlinks=True)
    os.chdir(root)
    os.unshare(os.CLONE_NEWNET)
    sys.argv, sys.path[0], unittest.TestResult.startTest = sys.argv[2:], root, start
    threading.setprofile_all_threads(record)
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(SystemExit):
        runpy.run_path(os.path.join(root, sys.argv[0]), run_name="__main__")
    threading.setprofile_all_threads(None)
    for test, path, line, name in sorted(runs):
        if path.startswith(root) and name != "<module>":
            print(os.path.relpath(test), os.path.relpath(path), line, sep="\t")
