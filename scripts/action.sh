#!/usr/bin/env bash
# The GitHub Action's work. Inputs arrive as INPUT_* variables, and every step runs even when an earlier one fails.
set -uo pipefail

home=$(cd "$(dirname "$0")/.." && pwd)
path=${INPUT_PATH:-.}
summary=${GITHUB_STEP_SUMMARY:-/dev/stdout}
status=0
# GitHub drops a step's summary that is over 1 MiB, and there are two sections.
section_bytes=400000

repolore() {
  DENO_NO_PACKAGE_JSON=1 deno run -A --quiet --config "$home/deno.json" "$home/main.ts" "$@"
}

# Commit subjects and facts are other people's text: in a code block, they cannot become links, images or HTML.
# A text that is too long keeps its start and its last line, which has the totals, and goes to the log whole.
add_to_summary() {
  printf '%s\n' "$2" | tr '\r' ' ' | LC_ALL=C awk -v title="$1" -v room="$section_bytes" '
    BEGIN { print "### " title "\n" }
    { last = "    " $0; room -= length(last) + 1 }
    room >= 0 { print last }
    room < 0 { cut++ }
    END {
      if (cut) print "    … " cut - 1 " more lines are in the log of this step.\n" substr(last, 1, 1000)
      print ""
      exit (cut > 0)
    }' >>"$summary" || log_as_text "$2"
}

# The runner takes a line that starts with :: for a command, unless it is told to stop until a word comes.
log_as_text() {
  local word
  word=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  printf '::stop-commands::%s\n%s\n::%s::\n' "$word" "$1" "$word"
}

# GitHub merges a pull request into the newest commit of its base branch, and the event may name an older one.
impact_base() {
  if [[ $INPUT_BASE == "${PULL_BASE:-}" && $(git -C "$path" rev-parse -q --verify 'HEAD^2') == "${PULL_HEAD:-none}" ]]; then
    git -C "$path" rev-parse 'HEAD^1'
  else
    echo "$INPUT_BASE"
  fi
}

if [[ -n ${INPUT_OUTPUT:-} ]]; then
  flags=("--path=$path" "--history=${INPUT_HISTORY:-true}" "--budget=${INPUT_BUDGET:-}")
  if [[ ${INPUT_CHECK:-false} == true ]]; then flags+=("--check=$INPUT_OUTPUT"); else flags+=("--output=$INPUT_OUTPUT"); fi
  repolore map "${flags[@]}" || status=1
fi

if [[ -n ${INPUT_BASE:-} ]]; then
  if impact=$(repolore impact --full "--path=$path" "--commit=$(impact_base)...HEAD"); then
    add_to_summary "Impact" "$impact"
    repolore impact --check --json --budget=100000 "--path=$path" "--commit=$(impact_base)...HEAD" |
      deno run --quiet --no-config "$home/scripts/annotations.ts" "$(git -C "$path" rev-parse --show-prefix)"
    if ((PIPESTATUS[0] != 0)) && [[ ${INPUT_FAIL_ON_BROKEN:-false} == true ]]; then status=1; fi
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
