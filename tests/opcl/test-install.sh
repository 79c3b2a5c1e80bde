#!/bin/sh
# Installs libopcl into a temporary folder, and builds and runs a user's program against that copy alone.
# Usage: test-install.sh MESON BUILD_DIR PREFIX LIBDIR COMPILER [COMPILER_ARGUMENT…]
set -eu

meson=$1 build=$2 prefix=$3 libdir=$4
shift 4
program=$(dirname "$0")/../../src/opcl/examples/add-vectors.c
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

"$meson" install -C "$build" --no-rebuild --quiet --destdir "$root" --tags libopcl,devel
sed -i "s|^prefix=.*|prefix=$root$prefix|" "$root$libdir/pkgconfig/opcl.pc"

flags=$(PKG_CONFIG_PATH="$root$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}" pkg-config --cflags --libs opcl)
# shellcheck disable=SC2086 # $flags is a list of words.
"$@" -Wall -Werror "$program" -o "$root/add-vectors" $flags

[ "$(wc -l <"$program")" -le 20 ] || fail "The program is longer than 20 lines."
sum=$(LD_LIBRARY_PATH="$root$libdir" "$root/add-vectors")
[ "$sum" = "11 22 33" ] || fail "The sum is $sum."
readelf -d "$root/add-vectors" | grep -q 'libopcl\.so\.0]' || fail "The soname is not libopcl.so.0."

nm -D --defined-only "$root$libdir/libopcl.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort >"$root/exported"
# The preprocessor leaves declarations and inline functions, of which only the first are exported.
cflags=$(PKG_CONFIG_PATH="$root$libdir/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}" pkg-config --cflags opcl)
# shellcheck disable=SC2086 # $cflags is a list of words.
find "$root" -name '*.h' -printf '#include <opcl/%f>\n' | "$@" -E -P $cflags - | grep -oE '\bopcl_\w+ \(' |
  tr -d ' (' | sort -u >"$root/declared"
[ -s "$root/declared" ] || fail "The headers declare nothing."
diff "$root/declared" "$root/exported" >&2 || fail "The headers (<) and the exported symbols (>) differ."

# Programs that are already linked ask for their functions by this version.
[ "$(nm -D --defined-only "$root$libdir/libopcl.so" | grep -c '@@OPCL_0$')" -eq 129 ] ||
  fail "The version OPCL_0 has changed. Keep its functions, and list new ones under a new version in libopcl.map."
