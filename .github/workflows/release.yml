name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, extension: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      REPOLORE_BINARY: ${{ github.workspace }}/bin/repolore-${{ matrix.target }}${{ matrix.extension }}
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task compile --target "$TARGET"
      - name: Check that the tag is the version
        run: test "$("$REPOLORE_BINARY" --version)" = "repolore ${GITHUB_REF_NAME#v}"
      - name: Run the end-to-end suite against the executable
        run: deno test -A --no-check tests/scripts/installed_test.ts tests/surfaces/cli/ tests/surfaces/mcp/
      - run: cp dist/THIRD_PARTY_LICENCES.txt bin/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: bin/

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Add the install script, the licence and the checksums
        run: |
          url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
          sed "s|REPOLORE_RELEASE_URL:-}|REPOLORE_RELEASE_URL:-$url}|" scripts/install.sh > release/install.sh
          cp LICENSE release/
          cd release
          sha256sum -- * > ../SHA256SUMS
          mv ../SHA256SUMS .
      - run: gh release create "$GITHUB_REF_NAME" release/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
