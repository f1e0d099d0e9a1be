# shellcheck shell=bash
# What the scripts here and in .ci share. They source it from the root of the checkout.

mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
# Building the standard library changes how build scripts run, and in a shared folder that would rebuild everything.
cross=$target/cross
export packages=${PACKAGES:-$target/packages}
version=$(cargo pkgid)
export version=${version##*[#@]}

# Installs those of these Debian packages that are missing.
need_packages() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# cargo_for TRIPLE COMMAND [ARGUMENT...]: runs cargo for another system. Where rustup cannot fetch that system's
# standard library, it is built from source, which conda-forge has.
cargo_for() {
  local triple=$1 command=$2 rustlib
  shift 2
  rustlib=$(rustc --print sysroot)/lib/rustlib
  if [ ! -d "$rustlib/$triple" ] && [ ! -d "$rustlib/src" ] && ! rustup target add "$triple"; then
    micromamba create -q -y -p "$cross/rust-src" -c conda-forge --no-deps "rust-src=$(rustc -V | cut -d' ' -f2)"
    cp -R "$cross/rust-src/lib/rustlib/src" "$rustlib/src"
  fi
  if [ -d "$rustlib/$triple" ]; then
    cargo "$command" --locked --target "$triple" --target-dir "$cross" "$@"
  else
    RUSTC_BOOTSTRAP=1 cargo "$command" -Zbuild-std --locked --target "$triple" --target-dir "$cross" "$@"
  fi
}

# The folder that cargo builds a profile in.
profile_folder() { if [ "$1" = dev ]; then echo debug; else echo "$1"; fi; }

# add_documents FOLDER TRIPLE...: the manual, and the licences of all that a build for those systems holds.
add_documents() {
  local folder=$1
  shift
  mkdir -p "$folder"
  cp -R README.md CHANGELOG.md docs LICENSE-MIT LICENSE-APACHE "$folder"
  python3 packaging/notices.py "$@" >"$folder/NOTICES.txt"
  cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$folder/NOTICES-RUST.html"
}

# draw_icon PIXELS FILE
draw_icon() { rsvg-convert --width "$1" --height "$1" --output "$2" assets/riposte.svg; }
