"""What both of Python's judges take for a function."""

import ast


def functions(body, prefix=""):
    """A module's functions and its classes' methods, with their qualified names."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from functions(node.body, f"{node.name}.")
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield node, prefix + node.name
