#!/bin/sh
# Adds RobustLens to your menu and to ~/.local/bin. It runs from this folder, so move that to its place first.
# `install.sh --remove` takes it out again.
set -eu
here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
command=$HOME/.local/bin/robustlens
entry=$data/applications/robustlens.desktop
icon=$data/icons/hicolor/scalable/apps/robustlens.svg
types=$data/mime/packages/robustlens.xml

case ${1-} in
"")
    install -D -m 644 "$here/desktop/robustlens.svg" "$icon"
    install -D -m 644 "$here/desktop/robustlens.xml" "$types"
    mkdir -p "${entry%/*}" "${command%/*}"
    # The menu may not have ~/.local/bin on its path. These are the escapes of a quoted Exec.
    quoted=$(printf %s "$here/robustlens" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v ^Exec= "$here/desktop/robustlens.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    [ -e "$command" ] || ln -sf "$here/robustlens" "$command"
    [ "$command" -ef "$here/robustlens" ] || echo "$command is another copy's, and stays as it is."
    echo "RobustLens is in your menu, and runs from $here."
    ;;
--remove)
    rm -f "$entry" "$icon" "$types"
    if [ "$command" -ef "$here/robustlens" ]; then rm "$command"; fi
    echo "RobustLens is out of your menu. You can now delete $here."
    ;;
*)
    echo "usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac
# A desktop that lacks these tools keeps no such cache.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
