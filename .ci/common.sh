# What the parts of the checks share. Each part can be run alone, from any folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pentachess-ci
export PATH="$PATH:/usr/games"

# Parts run side by side, and an installer runs only alone. The lock, on descriptor 9, lasts until the subshell ends.
take_lock() {
    mkdir -p "$cache"
    exec 9>"$cache/$1.lock"
    flock 9
}

apt_install() (
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    take_lock apt
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        "${as_root[@]}" apt-get update -qq 9>&-
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" 9>&-
    fi
)

# use_python NAME REQUIREMENTS...: puts an environment with these packages first on the PATH.
use_python() {
    local environment=$cache/python-$1 file
    shift
    apt_install python3-venv
    [ -x "$environment/bin/pip" ] || python3 -m venv "$environment"
    for file; do "$environment/bin/pip" install --quiet -r "$file"; done
    export PATH="$environment/bin:$PATH"
}

# use_conda NAME PACKAGES...: puts an environment with these programs first on the PATH. It needs micromamba.
use_conda() {
    local name=$1 action=create
    shift
    (
        take_lock "$name"
        [ "$(cat "$cache/$name/packages" 2>/dev/null)" != "$*" ] || exit 0
        [ ! -d "$cache/$name/conda-meta" ] || action=install
        micromamba "$action" --quiet --yes --prefix "$cache/$name" --channel conda-forge "$@"
        echo "$*" >"$cache/$name/packages"
    )
    export PATH="$cache/$name/bin:$PATH"
}

# Puts a Rust first on the PATH that has the standard library of other platforms, and its source for the rest.
use_cross_rust() {
    use_conda rust {rust,rust-src,rust-std-{wasm32-unknown-unknown,aarch64-apple-darwin}}=1.96
}

# The program under test: $PENTACHESS, or else this checkout's. .ci/run holds the lock while it builds the first.
use_program() {
    (take_lock program)
    if [ -z "${PENTACHESS:-}" ]; then
        cargo build --locked
        export PENTACHESS=$PWD/target/debug/pentachess
    fi
}
