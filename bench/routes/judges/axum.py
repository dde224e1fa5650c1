"""Reads the debugging form of an axum Router, which is its only list, and prints its routes."""

import re
import sys

text = sys.stdin.read().split("fallback_router")[0]
paths = dict(re.findall(r'RouteId\((\d+)\): "([^"]*)"', text))
for id, methods in re.findall(r"RouteId\((\d+)\): MethodRouter\(MethodRouter \{(.*?)allow_header", text):
    for method in re.findall(r"\b(\w+): (?:Route|BoxedHandler)\b(?!\()", methods) or ["any"]:
        print("ROUTE", method.upper(), paths[id], "", sep="\t")
