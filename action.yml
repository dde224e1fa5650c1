name: repolore
description: Writes a repository's map, annotates a pull request with what it forgot, and checks recorded facts.
branding:
  icon: map
  color: blue

inputs:
  path:
    description: The repository's folder.
    default: .
  output:
    description: The file to write the map to. Empty for no map.
    default: repo-map.txt
  budget:
    description: The map's token budget. By default the config file's, or 4000.
    default: ""
  history:
    description: With false, the map depends on the files alone.
    default: "true"
  check:
    description: With true, fail when the file in `output` is out of date rather than writing it.
    default: "false"
  base:
    description: The commit that the impact is measured from. Empty for no impact. It needs `fetch-depth` 0.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on-broken:
    description: With true, fail when a finding has the level broken.
    default: "false"
  verify-facts:
    description: With true, fail when a recorded fact is changed or gone.
    default: "true"

outputs:
  map:
    description: The path of the map.
    value: ${{ inputs.output }}

runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/repolore-cache
        key: repolore-${{ runner.os }}-${{ github.sha }}
        restore-keys: repolore-${{ runner.os }}-
    # Deno is on this step's PATH only. A setup action would also hand it to the job's later steps.
    - shell: bash
      run: |
        npm install --prefix "$RUNNER_TEMP/repolore-runtime" --ignore-scripts --no-audit --no-fund deno@2.9.6
        # On Windows, pwd gives the folder without the drive's colon, which would split PATH.
        runtime=$(cd "$RUNNER_TEMP/repolore-runtime/node_modules/.bin" && pwd)
        PATH="$runtime:$PATH" bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        REPOMAP_CACHE_DIR: ${{ runner.temp }}/repolore-cache
        DENO_DIR: ${{ runner.temp }}/repolore-deno
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON_BROKEN: ${{ inputs.fail-on-broken }}
        INPUT_VERIFY_FACTS: ${{ inputs.verify-facts }}
