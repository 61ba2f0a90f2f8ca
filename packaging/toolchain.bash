# Sourced with `targets` and `out` set. Afterwards `cargo` is one that can build for those targets.

has_targets() {
    local target
    for target in "${targets[@]}"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || return 1
    done
}

if ! has_targets && command -v micromamba >/dev/null; then
    PATH=$out/rust/bin:$PATH
    if ! has_targets; then
        echo "note: taking a Rust for ${targets[*]} from conda-forge, into $out/rust" >&2
        packages=(rust "${targets[@]/#/rust-std-}")
        [ -d "$out/rust" ] && verb=install || verb=create
        micromamba "$verb" --quiet --yes --prefix "$out/rust" --override-channels --channel conda-forge \
            "${packages[@]/%/=1.96.0}" >&2
        hash -r
    fi
elif ! has_targets && ! rustup target add "${targets[@]}" >&2; then
    echo "error: Rust lacks the target ${targets[*]}. Install rustup or micromamba, and run this again" >&2
    exit 2
fi
