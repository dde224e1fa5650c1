"""Clang's verdicts on C and C++. Nothing is built, and a call in code that does not compile has no verdict.

It needs libclang and its Python bindings. Each of SOURCES is a glob, and FLAGS are a compiler's.

Usage: python3 bench/callers/judges/clang_judge.py REPO SOURCES… -- FLAGS…, as in REPO 'src/*.cc' -- -std=c++17
"""

import ctypes
import functools
import glob
import json
import os
import sys
from collections import defaultdict

from clang.cindex import CursorKind, File, Index, c_object_p, conf

FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE}
REFERENCES = {CursorKind.DECL_REF_EXPR, CursorKind.MEMBER_REF_EXPR}
NAMESPACES = {CursorKind.TRANSLATION_UNIT, CursorKind.NAMESPACE, CursorKind.UNEXPOSED_DECL}


@functools.cache
def content_of(path):
    with open(path, "rb") as file:
        return file.read()


def place_of(cursor):
    """Where its name is written. None for a name that a macro's body supplies."""
    file, line, offset = c_object_p(), ctypes.c_uint(), ctypes.c_uint()
    conf.lib.clang_getFileLocation(cursor.location, ctypes.byref(file), ctypes.byref(line), None, ctypes.byref(offset))
    path = file and os.path.relpath(File(file).name)
    if path and cursor.spelling.isidentifier() and content_of(path).startswith(cursor.spelling.encode(), offset.value):
        return {"path": path, "line": line.value}


def key_of(function):
    """Every instance of a template is that template."""
    return (conf.lib.clang_getSpecializedCursorTemplate(function) or function).get_usr()


def verdicts_in(top):
    for cursor in top.walk_preorder():
        if cursor._kind_id in FUNCTION_IDS and (cursor.is_definition() or cursor.is_pure_virtual_method()):
            owner = cursor.semantic_parent
            is_free = owner.kind in NAMESPACES
            if (place := place_of(cursor)) and (is_free or owner.spelling):
                name = cursor.spelling if is_free else f"{owner.spelling}.{cursor.spelling}"
                yield {"def": key_of(cursor), "name": name, **place}
        elif cursor._kind_id in REFERENCE_IDS:
            target = cursor.referenced
            if target is not None and target._kind_id in FUNCTION_IDS and (place := place_of(cursor)):
                yield {"call": cursor.spelling, "to": key_of(target), "virtual": target.is_virtual_method(), **place}


# The bindings throw at a kind that they do not know, so kinds are compared by number.
FUNCTION_IDS, REFERENCE_IDS = ({kind.value for kind in kinds} for kinds in (FUNCTIONS, REFERENCES))
split = sys.argv.index("--")
os.chdir(sys.argv[1])
verdicts, seen = [], set()
for source in sorted(path for pattern in sys.argv[2:split] for path in glob.glob(pattern, recursive=True)):
    unit = Index.create().parse(source, [*sys.argv[split + 1 :], "-ferror-limit=0", "-w"])
    for error in list(unit.diagnostics)[:1]:
        print(error, file=sys.stderr)
    for top in unit.cursor.get_children():
        path = top.location.file and os.path.relpath(top.location.file.name)
        if path and not path.startswith("..") and (path, top.location.offset, top.spelling) not in seen:
            seen.add((path, top.location.offset, top.spelling))
            verdicts.extend(verdicts_in(top))

# Where several programs define one name, only the linker knows which a call from another file means.
homes = defaultdict(set)
for verdict in verdicts:
    if "def" in verdict:
        homes[verdict["def"]].add(verdict["path"])
for verdict in verdicts:
    field = "def" if "def" in verdict else "to"
    if len(homes[verdict[field]]) > 1:
        key = verdict.pop(field)
        if verdict["path"] in homes[key]:
            verdict[field] = f"{verdict['path']} {key}"
print(*sorted({json.dumps(verdict) for verdict in verdicts}), sep="\n")
