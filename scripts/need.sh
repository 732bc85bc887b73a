#!/bin/sh
# Installs those of the given Debian or Ubuntu packages that are missing.
set -eu

if ! command -v dpkg-query >/dev/null; then
	echo "This is not Debian or Ubuntu. If a step fails, install your system's equivalents of: $*" >&2
	exit 0
fi

missing=
for package in "$@"; do
	# Ubuntu's chromium is a snap, which dpkg does not list under that name.
	[ "$package" = chromium ] && command -v "${CHROMIUM:-chromium}" >/dev/null && continue
	dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:$missing" >&2
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
