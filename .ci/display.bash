# Sourced by the window tests: a display, a home and a map of their own, and the waiting that they all do.

editor=$(realpath "${1:?usage: $0 PATH-TO-EDITOR}")
example=$(realpath "$(dirname "$0")/../maps/crypt.ron")
scratch=$(mktemp -d)
map=$scratch/dungeon.npy
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
# With no desktop portal to ask, file dialogs are zenity's.
unset WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS
export GSETTINGS_BACKEND=memory NO_AT_BRIDGE=1

clean_up() {
    jobs -pr | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

# await WHAT COMMAND...: tries the command until it succeeds.
await() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > deadline)); then
            echo "$0: gave up waiting until $what" >&2
            exit 1
        fi
        sleep 0.1
    done
    echo "ok: $what"
}

has_ended() { ! ps -o stat= -p "$1" | grep -qv Z; }
has_recovery_copy() { compgen -G "$XDG_DATA_HOME/doppelforge/recovery/*.ron"; }
differs() { ! cmp -s "$1" "$2"; }

Xvfb -displayfd 3 -screen 0 1400x900x24 3>"$scratch/display" 2>/dev/null &
await "the display is up" test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY
openbox --startup "touch $scratch/managed" 2>/dev/null &
await "the window manager is up" test -e "$scratch/managed"

"$editor" convert --lossy "$example" "$map" >/dev/null 2>&1
cp "$map" "$scratch/first.npy"
