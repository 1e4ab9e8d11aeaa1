#!/bin/sh
# Usage: install.sh [--uninstall]
# Installs the files beside it under PREFIX, which is /usr/local for root and ~/.local
# for anyone else. DESTDIR is put before each path. Your data is never touched.
set -eu

[ "$(id -u)" = 0 ] && usual=/usr/local || usual=$HOME/.local
prefix=${PREFIX:-$usual}
case $prefix in
/*) ;;
*) echo "PREFIX must start with a slash, and $prefix does not" >&2; exit 2 ;;
esac
here=$(dirname "$0")
to=${DESTDIR-}$prefix
entry=share/applications/app.tomo.companion.desktop
umask 022

each_file() {
	$1 tomo bin/tomo 755
	$1 "${entry##*/}" $entry 644
	$1 icon.png share/icons/hicolor/256x256/apps/app.tomo.companion.png 644
	$1 completions/tomo.bash share/bash-completion/completions/tomo 644
	$1 completions/tomo.zsh share/zsh/site-functions/_tomo 644
	$1 completions/tomo.fish share/fish/vendor_completions.d/tomo.fish 644
	$1 LICENSE share/doc/tomo/copyright 644
	$1 THIRD-PARTY-NOTICES.txt share/doc/tomo/THIRD-PARTY-NOTICES.txt 644
}
put() { mkdir -p "$to/${2%/*}" && install -m "$3" "$here/$1" "$to/$2"; }
remove() { rm -f "$to/$2"; }

case ${1-} in
"")
	each_file put
	# A desktop's PATH may lack the prefix. The escapes are the Desktop Entry Specification's.
	program=$(printf '%s\n' "$prefix/bin/tomo" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
	{ grep -v '^Exec=' "$here/${entry##*/}" && printf 'Exec="%s"\n' "$program"; } >"$to/$entry"
	[ -z "${DESTDIR-}" ] || exit 0
	# Desktops look for new icons when this folder's time changes.
	touch "$to/share/icons/hicolor"
	echo "Installed $prefix/bin/tomo. Start Tomo from your applications menu."
	case :$PATH: in
	*:"$prefix/bin":*) ;;
	*) echo "To type tomo in a terminal, add $prefix/bin to your PATH." ;;
	esac
	"$prefix/bin/tomo" --version >/dev/null ||
		{ echo "Tomo cannot start until that is installed. On Debian or Ubuntu: apt install libgl1 libwayland-client0" >&2; exit 1; }
	;;
--uninstall)
	[ -e "$to/bin/tomo" ] || { echo "Tomo is not in $to; give the PREFIX that it was installed with" >&2; exit 1; }
	each_file remove
	rmdir "$to/share/doc/tomo" 2>/dev/null || true
	echo "Removed Tomo from $prefix. Your settings and conversations are kept."
	;;
*) echo "Usage: [PREFIX=DIR] $0 [--uninstall]" >&2; exit 2 ;;
esac
