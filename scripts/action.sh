#!/usr/bin/env bash
# The GitHub Action's work. Inputs arrive as INPUT_* variables, and every step runs even when an earlier one fails.
set -uo pipefail

home=$(cd "$(dirname "$0")/.." && pwd)
path=${INPUT_PATH:-.}
summary=${GITHUB_STEP_SUMMARY:-/dev/stdout}
status=0

repolore() {
  DENO_NO_PACKAGE_JSON=1 deno run -A --quiet --config "$home/deno.json" "$home/main.ts" "$@"
}

# Commit subjects and facts are other people's text: in a code block, they cannot become links, images or HTML.
add_to_summary() {
  printf '### %s\n\n%s\n\n' "$1" "    ${2//$'\n'/$'\n'    }" >>"$summary"
}

if [[ -n ${INPUT_OUTPUT:-} ]]; then
  flags=("--path=$path" "--history=${INPUT_HISTORY:-true}" "--budget=${INPUT_BUDGET:-}")
  if [[ ${INPUT_CHECK:-false} == true ]]; then flags+=("--check=$INPUT_OUTPUT"); else flags+=("--output=$INPUT_OUTPUT"); fi
  repolore map "${flags[@]}" || status=1
fi

if [[ -n ${INPUT_BASE:-} ]]; then
  if impact=$(repolore impact "--path=$path" "--commit=$INPUT_BASE...HEAD"); then
    add_to_summary "Impact" "$impact"
  else
    echo "The impact needs the base commit and its history: check out with fetch-depth: 0." >&2
    status=1
  fi
fi

if [[ ${INPUT_VERIFY_FACTS:-true} == true ]]; then
  facts=$(repolore verify-facts "--root=$path") || status=1
  add_to_summary "Recorded facts" "$facts"
fi

exit $status
