#!/bin/sh
# usage: needs.sh list|install GROUP...
# Lists, or installs, the Debian packages of these groups in needs.txt that the machine lacks.
set -eu

any_exists() {
  for candidate; do [ -e "$candidate" ] && return; done
  return 1
}

# The patterns and CC, which may hold several words, are expanded on purpose.
# shellcheck disable=SC2086
is_there() {
  case $1 in
  compiler) ${CC:-$2} --version ;;
  header) echo "#include <$2>" | ${CC:-cc} -E - ;;
  module) "${PKG_CONFIG:-pkg-config}" --exists "$2" ;;
  file) any_exists $2 ;;
  command) (IFS=: && for folder in $PATH; do any_exists "$folder"/$2 && exit; done; exit 1) ;;
  esac >/dev/null 2>&1
}

missing() {
  while read -r group package kind name; do
    case " $* " in
    *" ${group:-#} "*) is_there "$kind" "$name" || echo "$package" ;;
    esac
  done <"$(dirname "$0")/needs.txt" | sort -u | xargs
}

fail() {
  echo "$*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

install_packages() {
  is_there command apt-get || fail "Install what Debian calls these packages, then try again: $*"
  [ "$(id -u)" = 0 ] || is_there command sudo ||
    fail "Missing packages, and no sudo. As root, run: apt-get install $*"
  echo "Installing $*"
  # One unreachable source fails the update, while the others may still serve.
  apt_get update || echo "apt-get update failed; trying with the lists at hand." >&2
  apt_get install -y --no-install-recommends --no-remove "$@"
}

[ $# -ge 2 ] || fail "usage: $0 list|install GROUP..."
action=$1
shift
packages=$(missing "$@")
# shellcheck disable=SC2086
case $action in
list) echo "$packages" ;;
install) [ -z "$packages" ] || install_packages $packages ;;
*) fail "$0: unknown action: $action" ;;
esac
