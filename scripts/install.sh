#!/bin/sh
# Downloads the executable for this machine from a release, checks its sum, and installs it.
# REPOLORE_RELEASE_URL names the release; the release workflow fills it in. REPOLORE_BIN_DIR names the destination.
set -eu

release=${REPOLORE_RELEASE_URL:-}
destination=${REPOLORE_BIN_DIR:-$HOME/.local/bin}

fail() {
  echo "repolore: $1" >&2
  exit 1
}

[ -n "$release" ] || fail "set REPOLORE_RELEASE_URL to the address of a release's files."

case "$(uname -m)" in
  x86_64 | amd64) arch=x86_64 ;;
  aarch64 | arm64) arch=aarch64 ;;
  *) fail "there is no executable for $(uname -m). Use the npm package." ;;
esac
case "$(uname -s)" in
  Linux) target=$arch-unknown-linux-gnu extension= ;;
  Darwin) target=$arch-apple-darwin extension= ;;
  MINGW* | MSYS* | CYGWIN*) target=x86_64-pc-windows-msvc extension=.exe ;;
  *) fail "there is no executable for $(uname -s). Use the npm package." ;;
esac
name=repolore-$target$extension

mkdir -p "$destination"
# Beside the destination, so that the last step is one rename.
scratch=$(mktemp -d "$destination/.repolore.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
for file in "$name" SHA256SUMS; do
  curl -fsSL -o "$scratch/$file" "$release/$file" || fail "$release/$file could not be downloaded."
done

expected=$(awk -v name="$name" '$2 == name { print $1 }' "$scratch/SHA256SUMS")
if command -v sha256sum >/dev/null; then actual=$(sha256sum <"$scratch/$name"); else actual=$(shasum -a 256 <"$scratch/$name"); fi
[ "${actual%% *}" = "$expected" ] || fail "the download does not match its checksum, so nothing was installed."

chmod +x "$scratch/$name"
mv -f "$scratch/$name" "$destination/repolore$extension"
echo "Installed $destination/repolore$extension"
case ":$PATH:" in *":$destination:"*) ;; *) echo "Add $destination to your PATH." ;; esac
