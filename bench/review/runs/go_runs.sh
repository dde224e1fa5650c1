#!/usr/bin/env bash
# Which test file runs each block of a Go module. It prints `TEST PATH LINE`, with tabs between.
# It runs the repository's code, in a scratch copy and with no network, which needs Linux and root.
# Usage: bash bench/review/runs/go_runs.sh REPO
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$1" "$scratch/repo"
cd "$scratch/repo"
module=$(go list -m)

for folder in $(git ls-files '*_test.go' | xargs -n1 dirname | sort -u); do
  go test -c -vet=off -ldflags='-s -w' -cover -coverpkg=./... -o "$scratch/tests" "./$folder" >&2
  for file in "$folder"/*_test.go; do
    names=$(sed -n 's/^func \(Test[A-Za-z0-9_]*\)(.*/\1/p' "$file" | paste -sd '|')
    [[ -n $names ]] || continue
    : >"$scratch/cover"
    (cd "$folder" && HOME=$scratch unshare -n sh -c 'ip link set lo up && exec "$@"' sh \
      "$scratch/tests" -test.run "^($names)\$" -test.timeout 60s -test.coverprofile "$scratch/cover") >/dev/null 2>&1 ||
      echo "$file has tests that fail." >&2
    awk -v test="${file#./}" -v skip="${#module}" \
      'NR > 1 && $NF > 0 { split($1, at, ":"); print test "\t" substr(at[1], skip + 2) "\t" int(at[2]) }' "$scratch/cover"
  done
done
