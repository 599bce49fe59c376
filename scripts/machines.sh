# shellcheck shell=bash
# Checks other machines from x86-64 Linux. The seeded streams, the fixtures and the encoders are run
# for 64-bit ARM under an emulator. For macOS, Windows and 32-bit x86, the code is only type-checked.
: "${root:?}"

machines=$root/target/machines

# Installs Rust from conda-forge, and leaves the user's own toolchain as it is.
need_cross_rust() {
  [[ $(uname -sm) == "Linux x86_64" ]] || missing "the part 'machines' runs only on x86-64 Linux"
  local version=1.96.0
  [[ -e $machines/rust/installed-$version ]] && return
  command -v micromamba >/dev/null ||
    missing "micromamba is not on the PATH; install it from https://mamba.readthedocs.io"
  echo "installing Rust $version into $machines/rust" >&2
  rm -rf "$machines/rust"
  micromamba create --quiet --yes --prefix "$machines/rust" --override-channels --channel conda-forge \
    {rust,rust-src,rust-std-aarch64-apple-darwin,rust-std-x86_64-pc-windows-msvc}="$version"
  touch "$machines/rust/installed-$version"
}

# cross_cargo COMMAND ARGUMENTS...
cross_cargo() {
  PATH=$machines/rust/bin:$PATH CARGO_INCREMENTAL=0 \
    cargo "$1" --locked --target-dir "$machines/build" "${@:2}"
}

# The same for a target whose standard library is not installed, and is built from its source. A
# stable compiler does that only with RUSTC_BOOTSTRAP set.
cross_cargo_with_std() {
  RUSTC_BOOTSTRAP=1 cross_cargo "$1" -Z build-std "${@:2}"
}

# type_check CROSS_CARGO TARGET
type_check() {
  echo "-- type-checking for $2" >&2
  # Some dependencies build C, which would take a compiler and an SDK for the target. Nothing is
  # linked, so a stand-in that leaves empty objects and archives will do.
  local no_c=$machines/no-c
  cat >"$no_c" <<'END'
#!/bin/sh
for word; do
  case ${word#-out:} in /*.o | /*.a) touch "${word#-out:}" ;; esac
done
END
  chmod +x "$no_c"
  # The Python module keeps to the stable ABI, so it needs no interpreter for the target either.
  TARGET_CC=$no_c TARGET_AR=$no_c PYO3_NO_PYTHON=1 \
    "$1" check --target "$2" --workspace --exclude fleetgen-benches --all-targets --keep-going \
    --config "target.$2.rustflags = ['--deny', 'warnings']"
}

# test_on_arm ARGUMENTS...: as `cargo test`, for 64-bit ARM Linux.
test_on_arm() {
  local target=aarch64-unknown-linux-gnu
  local options=(
    --config "target.$target.linker = 'aarch64-linux-gnu-gcc'"
    --config "target.$target.runner = 'qemu-aarch64'"
  )
  # The tests start fleetgen themselves, and the kernel would not know to emulate it.
  cat >"$machines/fleetgen" <<END
#!/bin/sh
exec qemu-aarch64 "\$(dirname "\$0")/build/$target/debug/fleetgen" "\$@"
END
  chmod +x "$machines/fleetgen"
  FLEETGEN_EMULATED=$machines/fleetgen QEMU_LD_PREFIX=/usr/aarch64-linux-gnu \
    cross_cargo_with_std test --target "$target" "${options[@]}" "$@"
}

check_machines() {
  need_cross_rust
  [[ -e /usr/aarch64-linux-gnu/include/stdio.h ]] ||
    missing "the C library for ARM is missing (on Debian: apt-get install libc6-dev-arm64-cross)"

  type_check cross_cargo aarch64-apple-darwin
  type_check cross_cargo x86_64-pc-windows-msvc
  type_check cross_cargo_with_std i686-unknown-linux-gnu

  echo "-- running for aarch64-unknown-linux-gnu" >&2
  local pins=(pins:: frozen:: seeds_keep)
  local encoders=(encoder:: deflate:: cells:: ships:: any_range both_ways)
  test_on_arm --package=fleetgen{,-cli,-core,-deflate,-import,-puzzle,-records} --no-fail-fast \
    --lib --test all --test command --test streams -- "${pins[@]}" "${encoders[@]}"
}
