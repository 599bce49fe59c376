# shellcheck shell=bash
# Set-up that the other scripts share. Each function installs what it can, or says what is missing.
# The caller sets $root to the top of the checkout.
: "${root:?}"

missing() {
  echo "error: $1" >&2
  exit 1
}

# need PROGRAM DEBIAN_PACKAGE
need() {
  type -P "$1" >/dev/null && return
  local as_root=()
  ((EUID == 0)) || as_root=(sudo --non-interactive)
  if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    echo "installing the package $2" >&2
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$2" >/dev/null || true
  fi
  type -P "$1" >/dev/null || missing "$1 is not on the PATH; install it (on Debian: apt-get install $2)"
}

need_rust() {
  command -v cargo >/dev/null || PATH=$PATH:$HOME/.cargo/bin
  command -v cargo >/dev/null || missing "cargo is not on the PATH; install Rust 1.95 or later from https://rustup.rs"
  need cc gcc
}

# build_wheel SOURCE FOLDER: leaves the source's wheel as the only file in the folder.
build_wheel() {
  rm -rf "$2"
  maturin build --quiet --release --locked --manifest-path "$1/crates/python/Cargo.toml" --out "$2"
}

# Builds the wheel, and installs it with the test tools into .venv, which goes first on the PATH.
need_wheel() {
  need python3 python3
  if [[ ! -x $root/.venv/bin/pip ]]; then
    python3 -m venv "$root/.venv" || missing "Python cannot make a virtual environment (on Debian: apt-get install python3-venv)"
  fi
  PATH=$root/.venv/bin:$PATH
  local pip=(pip install --quiet --disable-pip-version-check) wheels=$root/target/wheels
  "${pip[@]}" --requirement "$root/scripts/requirements.txt"
  build_wheel "$root" "$wheels"
  "${pip[@]}" --force-reinstall --no-deps "$wheels"/*.whl
  "${pip[@]}" "$(echo "$wheels"/*.whl)[dask,gym]"
}

# Prints the path of a browser for the tests, or fails.
find_chromium() {
  type -P "${CHROMIUM:-chromium}" || type -P chromium-browser || type -P google-chrome
}

# Sets CHROMIUM, and installs the tools that check the pages.
need_browser() {
  need node nodejs
  node --eval 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
    missing "the browser tests need Node 20 or later, and this is $(node --version); get it from https://nodejs.org"
  need npm npm
  find_chromium >/dev/null || need chromium chromium
  CHROMIUM=$(find_chromium)
  export CHROMIUM
  npm ci --silent --prefix "$root/crates/web"
}
