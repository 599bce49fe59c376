# shellcheck shell=bash
# Set-up that the other scripts share. Each function installs what it can, or says what is missing.
# The caller sets $root to the top of the checkout.
: "${root:?}"

missing() {
  echo "error: $1" >&2
  exit 1
}

# Installs some Debian packages, if this machine has apt-get and lets us use it.
install_packages() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo --non-interactive)
  if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    echo "installing $*" >&2
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null || true
  fi
}

# need PROGRAM DEBIAN_PACKAGE
need() {
  type -P "$1" >/dev/null || install_packages "$2"
  type -P "$1" >/dev/null || missing "$1 is not on the PATH; install it (on Debian: apt-get install $2)"
}

need_rust() {
  command -v cargo >/dev/null || PATH=$PATH:$HOME/.cargo/bin
  command -v cargo >/dev/null || missing "cargo is not on the PATH; install Rust 1.95 or later from https://rustup.rs"
  need cc gcc
}

# build_wheel SOURCE FOLDER PROFILE: leaves the source's wheel as the only file in the folder.
build_wheel() {
  rm -rf "$2"
  maturin build --quiet --profile "$3" --locked --manifest-path "$1/crates/python/Cargo.toml" --out "$2"
}

pip_install() {
  pip install --quiet --disable-pip-version-check "$@"
}

# Installs the test tools into .venv, which goes first on the PATH.
need_python_tools() {
  need python3 python3
  if [[ ! -x $root/.venv/bin/pip ]]; then
    python3 -m venv "$root/.venv" || missing "Python cannot make a virtual environment (on Debian: apt-get install python3-venv)"
  fi
  PATH=$root/.venv/bin:$PATH
  pip_install --requirement "$root/scripts/requirements.txt"
}

# install_wheel PROFILE: builds the wheel, and installs it beside those tools.
install_wheel() {
  local wheels=$root/target/wheels
  build_wheel "$root" "$wheels" "$1"
  pip_install --force-reinstall --no-deps "$wheels"/*.whl
  pip_install "$(echo "$wheels"/*.whl)[dask,gym]"
}

# Prints the path of a browser for the tests, or fails.
find_chromium() {
  type -P "${CHROMIUM:-chromium}" || type -P chromium-browser || type -P google-chrome
}

# Sets CHROMIUM, and installs the tools that check the pages.
need_browser() {
  node --eval 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
    missing "the browser tests need Node 20 or later, and this is $(node --version); get it from https://nodejs.org"
  CHROMIUM=$(find_chromium)
  export CHROMIUM
  npm ci --silent --prefix "$root/crates/web"
}
