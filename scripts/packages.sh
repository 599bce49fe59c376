# shellcheck shell=bash
# Installs fleetgen outside the checkout in each way that the README gives, and runs the main job.
# It takes the last commit, and not any changes since.
: "${root:?}"

# main_job FLEETGEN
main_job() {
  rm -f boards.tar.gz
  "$1" generate -n 10M --seed 7 -o boards.tar.gz
  "$1" sample boards.tar.gz --seed 1 --format grid
}

# The builds share their dependencies. Cargo would take one copy of our own crates for another.
forget_our_crates() {
  cargo clean --quiet --release --workspace --manifest-path source/Cargo.toml
}

# from_pip REQUIREMENT
from_pip() {
  echo "-- pip install $1" >&2
  forget_our_crates
  rm -rf venv
  python3 -m venv venv
  venv/bin/pip install --quiet --disable-pip-version-check "$1"
  main_job venv/bin/fleetgen
  venv/bin/python -c 'import fleetgen; assert len(fleetgen.open("boards.tar.gz")) == 10**7'
  ls venv/lib/*/site-packages/fleetgen-*.dist-info/licenses/LICENSE-{APACHE,MIT} >/dev/null
}

# from_cargo ARGUMENTS...
from_cargo() {
  echo "-- cargo install $*" >&2
  forget_our_crates
  cargo install --quiet --force --root installed "$@"
  main_job installed/bin/fleetgen
}

# Unpacks the crates as they would be published, and has each depend on the others.
unpack_crates() {
  cargo package --quiet --locked --no-verify --workspace --manifest-path source/Cargo.toml \
    --exclude fleetgen-benches --exclude fleetgen-python --target-dir packed
  mkdir crates .cargo
  echo '[patch.crates-io]' >.cargo/config.toml
  for crate in packed/package/*.crate; do
    local name
    name=$(basename "${crate%-*}")
    mkdir "crates/$name"
    tar -xmzf "$crate" --strip-components 1 -C "crates/$name"
    ls "crates/$name"/LICENSE-{APACHE,MIT} >/dev/null
    [[ $name == fleetgen-cli ]] || echo "$name = { path = 'crates/$name' }" >>.cargo/config.toml
  done
}

# shellcheck disable=SC2030,SC2031 # The variable is meant for this part alone.
check_packages() (
  need_python_tools
  install_wheel release
  local folder
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  cd "$folder" || exit
  export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/packages
  git clone --quiet "$root" source
  maturin sdist --manifest-path source/crates/python/Cargo.toml --out .
  tar -tzf fleetgen-*.tar.gz | grep LICENSE-MIT >/dev/null
  from_pip "$(echo "$root"/target/wheels/*.whl)"
  from_pip "$(echo ./fleetgen-*.tar.gz)"
  from_pip "git+file://$folder/source#subdirectory=crates/python"
  from_cargo --locked --git "file://$folder/source" fleetgen-cli
  unpack_crates
  from_cargo --path crates/fleetgen-cli
)
