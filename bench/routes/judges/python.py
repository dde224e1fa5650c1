"""Prints the routes of a FastAPI, Flask or Django application, from its folder.

    python python.py fastapi|flask MODULE:EXPRESSION
    python python.py django SETTINGS_MODULE
"""

import importlib
import inspect
import os
import re
import sys

sys.path.insert(0, os.getcwd())


def is_own(code):
    path = getattr(sys.modules.get(getattr(code, "__module__", "")), "__file__", None) or ""
    return path.startswith(os.getcwd()) and "site-packages" not in path


def row(method, path, handler, owner=None):
    """`owner` is the class that the handler is found on."""
    handler = inspect.unwrap(handler)
    name = getattr(handler, "__name__", "") if is_own(handler) else "" if is_own(owner) else "(library)"
    return method, path, name if name != "<lambda>" else ""


def load(written):
    module, expression = written.split(":")
    return eval(expression, vars(importlib.import_module(module)))


def fastapi_routes(routes, prefix=""):
    import fastapi.routing

    # Newer versions keep an included router whole, and flatten it on demand.
    for route in getattr(fastapi.routing, "iter_route_contexts", iter)(routes):
        route = getattr(route, "starlette_route", None) or route
        if getattr(route, "endpoint", None):
            for method in getattr(route, "methods", None) or ["WS"]:
                yield row(method, prefix + route.path, route.endpoint)
        else:
            yield from fastapi_routes(route.routes, prefix + route.path)


def flask(app):
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        owner = getattr(view, "view_class", None)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield row(method, rule.rule, getattr(owner, method.lower(), owner.dispatch_request) if owner else view, owner)


def django(patterns, prefix="/"):
    from django.contrib.admindocs.views import simplify_regex
    from django.urls.resolvers import RegexPattern

    for each in patterns:
        written = str(each.pattern)
        if isinstance(each.pattern, RegexPattern):
            written = simplify_regex(written).replace("\\", "").removeprefix("" if written.lstrip("^")[:1] == "/" else "/")
        path = prefix + written
        if hasattr(each, "url_patterns"):
            yield from django(each.url_patterns, path)
            continue
        owner = getattr(each.callback, "view_class", None) or getattr(each.callback, "cls", None)
        if re.search(r"<(drf_format_suffix:)?format>", path):
            yield "ANY", path, "(library)"
        elif not owner or owner.__qualname__ == "WrappedAPIView":
            yield row("ANY", path, each.callback, owner)
        else:
            methods = [name for name in owner.http_method_names if name not in ("head", "options")]
            actions = getattr(each.callback, "actions", None) or {name: name for name in methods if hasattr(owner, name)}
            for method, action in actions.items():
                if method in methods:
                    yield row(method.upper(), path, getattr(owner, action), owner)


framework, target = sys.argv[1:]
if framework == "django":
    os.environ["DJANGO_SETTINGS_MODULE"] = target
    importlib.import_module("django").setup()
    rows = django(importlib.import_module("django.urls").get_resolver().url_patterns)
else:
    rows = fastapi_routes(load(target).routes) if framework == "fastapi" else flask(load(target))
for each in list(rows):
    print("ROUTE", *each, sep="\t")
