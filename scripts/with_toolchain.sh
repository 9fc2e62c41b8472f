#!/usr/bin/env bash
# with_toolchain.sh desktop|quick|hunt|web|windows|wine|gpu COMMAND...
#
# How the `rondo` command runs a program in the pinned toolchain, which is first installed if need be. `gpu` installs
# nothing: it lends the software GPU to a machine that has no driver, if the toolchain has one.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
say() { printf 'rondo: %s\n' "$*" >&2; }

# `./dev install` notes where its own toolchain is, so that no second one is made.
if [[ -z ${RONDO_TOOLCHAIN_HOME:-} && -f $root/toolchain_home.txt && -d $(<"$root/toolchain_home.txt") ]]; then
    RONDO_TOOLCHAIN_HOME=$(<"$root/toolchain_home.txt")
fi
# shellcheck source=scripts/toolchain.sh
source "$root/scripts/toolchain.sh"
# shellcheck source=scripts/windows.sh
source "$root/scripts/windows.sh"

case $1 in
    desktop) need_play; activate ;;
    quick) need_play quick; activate ;;
    hunt) need_play quick hunt; activate ;;
    web) need_web ;;
    windows) need_windows ;;
    wine) activate; need_wine ;;
    gpu) if has_group software-gpu && ! has_vulkan_driver; then activate; else export RONDO_TOOLCHAIN_ACTIVE=1; fi ;;
esac
type -P -- "$2" >/dev/null || die "there is no program '$2'"
exec -- "${@:2}"
