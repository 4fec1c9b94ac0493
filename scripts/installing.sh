# What the scripts that install programs share. It is sourced, not run.

home=${ARGOT_JUDGES:-${XDG_CACHE_HOME:-$HOME/.cache}/argot/judges}
toolchain=$home/toolchain
other_platforms=(x86_64-pc-windows-msvc aarch64-apple-darwin)

# Takes a folder and the packages of conda-forge that it is to hold.
install_from_conda() {
  local conda folder=$1 packages=("${@:2}")
  [[ -f $folder/packages.txt && $(<"$folder/packages.txt") == "${packages[*]}" ]] && return 0
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${packages[@]}" &&
    echo "${packages[*]}" >"$folder/packages.txt"
}

# What it takes to build for other platforms. That includes a rustc, since a standard library fits only the release
# that built it.
install_toolchain() {
  install_from_conda "$toolchain" rust=1.96 rust-std-wasm32-unknown-unknown "${other_platforms[@]/#/rust-std-}" \
    nodejs=22 actionlint && return 0
  echo "error: could not install Rust and Node from conda-forge, which takes micromamba, mamba or conda" >&2
  return 1
}
