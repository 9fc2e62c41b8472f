# shellcheck shell=bash
# Installs the groups of environment.yml outside the source tree, and puts them on PATH. Sourced by ./dev and
# with_toolchain.sh, which set `root`.

die() { say "$*"; exit 1; }

toolchain_home=${RONDO_TOOLCHAIN_HOME:-${XDG_CACHE_HOME:-~/.cache}/rondo}
toolchain=$toolchain_home/toolchain
micromamba_version=2.9.0-0
micromamba_releases=${RONDO_MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/download}

# Prints the package pins under "# [GROUP]", one a line.
group_pins() {
    awk -v want="[$1]" '$1 == "#" && $2 ~ /^\[/ { on = ($2 == want) } on && $1 == "-" { print $2 }' \
        "${root:?}/environment.yml" | tr -d '\r'
}

has_group() {
    [[ -f $toolchain/.groups/$1 && $(<"$toolchain/.groups/$1") == "$(group_pins "$1")" ]]
}

download() {
    if command -v curl >/dev/null; then
        curl --fail --location --silent --show-error --connect-timeout 20 --output "$2" "$1"
    else
        wget --quiet --timeout=20 --tries=2 --output-document="$2" "$1"
    fi
}

sha256_of() {
    if command -v sha256sum >/dev/null; then sha256sum <"$1"; else shasum -a 256 <"$1"; fi | cut -d' ' -f1
}

# Downloads micromamba to $1, and keeps it only if it has the checksum that its makers published.
fetch_micromamba() {
    local remedy="install micromamba, mamba or conda (see mamba.readthedocs.io), then run this again"
    local platform url part=$1.part published
    case "$(uname -s)-$(uname -m)" in
        Linux-x86_64) platform=linux-64 ;;
        Linux-aarch64) platform=linux-aarch64 ;;
        *) die "no micromamba is known for $(uname -sm); $remedy" ;;
    esac
    command -v curl >/dev/null || command -v wget >/dev/null || die "found neither curl nor wget; $remedy"
    url=$micromamba_releases/$micromamba_version/micromamba-$platform
    say "fetching micromamba from $url"
    mkdir -p "$(dirname "$1")"
    if ! download "$url" "$part" || ! download "$url.sha256" "$part.sha256"; then
        rm -f "$part" "$part.sha256"
        die "could not download $url and its checksum; $remedy"
    fi
    published=$(awk '{ print tolower($1); exit }' "$part.sha256" | tr -d '\r')
    rm -f "$part.sha256"
    if [[ $(sha256_of "$part") != "$published" ]]; then
        rm -f "$part"
        die "$url does not have its published checksum, so it was deleted; $remedy"
    fi
    chmod +x "$part"
    mv "$part" "$1"
}

# Sets `installer` to micromamba, mamba or conda.
find_installer() {
    local name
    for name in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
        installer=$(type -P "$name") && return
    done
    installer=$toolchain_home/bin/micromamba
    [[ -x $installer ]] || fetch_micromamba "$installer"
}

# Copies each package's licence to FOLDER/.licences, for a game's package: the installer's cache may be cleared. For
# one under a GPL it also copies the recipe, which names the source and holds the patches, to FOLDER/.recipes.
keep_licences() {
    local record name info
    mkdir -p "$1/.licences" "$1/.recipes"
    for record in "$1"/conda-meta/*.json; do
        name=${record##*/} && name=${name%-*-*}
        [[ -f $record ]] || continue
        info=$(awk -F'"' '$2 == "extracted_package_dir" { print $4; exit }' "$record")/info
        [[ ! -d $info/licenses || -d $1/.licences/$name ]] || cp -R "$info/licenses" "$1/.licences/$name"
        if [[ -d $info/recipe && ! -d $1/.recipes/$name ]] && grep -q '"license": ".*GPL' "$record"; then
            cp -R "$info/recipe" "$1/.recipes/$name"
        fi
    done
}

# install_pins FOLDER PIN...
install_pins() {
    local verb=create
    if [[ -d $1/conda-meta ]]; then
        verb=install
    elif [[ -e $1 ]]; then
        rmdir "$1" 2>/dev/null ||
            die "$1 is not a toolchain of ours; move it away, or set RONDO_TOOLCHAIN_HOME to another folder"
    fi
    MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$toolchain_home/mamba} \
        "$installer" "$verb" --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 ||
        die "$installer could not install the toolchain; check the network and the free space, then run this again"
}

# Installs those of the named groups that are missing or whose pins have changed.
need() {
    local group pin processor missing=() pins=()
    for group in "$@"; do has_group "$group" || missing+=("$group"); done
    ((${#missing[@]})) || return 0
    # The play group's pins always go along, so that the solver cannot trade them away for another group's.
    for group in play "${missing[@]}"; do
        while read -r pin; do [[ " ${pins[*]-} " == *" $pin "* ]] || pins+=("$pin"); done < <(group_pins "$group")
    done
    # A machine with an older glibc, or another processor, takes the nearest sysroot that it can run.
    processor=$(uname -m)
    pins=("${pins[@]/#sysroot_linux-64=/sysroot_linux-${processor#x86_}<=}")
    find_installer
    say "installing the toolchain (${missing[*]}) in $toolchain"
    install_pins "$toolchain" "${pins[@]}"
    keep_licences "$toolchain"
    mkdir -p "$toolchain/.groups"
    for group in "${missing[@]}"; do group_pins "$group" >"$toolchain/.groups/$group"; done
}

# Installs cross/NAME.yml for each name, in $toolchain_home/NAME: their packages conflict with the main toolchain's.
need_cross() {
    local name folder pins
    for name in "$@"; do
        folder=$toolchain_home/$name
        mapfile -t pins < <(awk '$1 == "-" && /=/ { print $2 }' "$root/cross/$name.yml" | tr -d '\r')
        [[ -f $folder/.pins && $(<"$folder/.pins") == "${pins[*]}" ]] && continue
        find_installer
        say "installing the toolchain ($name) in $folder"
        install_pins "$folder" --quiet "${pins[@]}"
        echo "${pins[*]}" >"$folder/.pins"
    done
}

has_vulkan_driver() {
    [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] && return
    local folder folders
    IFS=: read -ra folders <<<"/etc:${XDG_DATA_DIRS:-}:/usr/local/share:/usr/share"
    for folder in "${folders[@]}"; do
        [[ $folder != "$toolchain/share" ]] && compgen -G "$folder/vulkan/icd.d/*.json" >/dev/null && return
    done
    return 1
}

# What playing takes, and any groups that are named: the software GPU only where the machine has no Vulkan driver.
# shellcheck disable=SC2120 # most callers name none
need_play() {
    if has_vulkan_driver; then need play "$@"; else need play software-gpu "$@"; fi
}

activate() {
    export RONDO_TOOLCHAIN_HOME=$toolchain_home RONDO_TOOLCHAIN_ACTIVE=1 PATH=$toolchain/bin:$PATH
    export CMAKE_PREFIX_PATH=$toolchain${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
    export CC=$toolchain/bin/gcc CXX=$toolchain/bin/g++
    # For a program that was not linked to look in the toolchain: an installed `rondo`, or a packaged game.
    export SDL_VULKAN_LIBRARY=${SDL_VULKAN_LIBRARY:-$toolchain/lib/libvulkan.so.1}
    # The Vulkan loader finds drivers and layers through these folders; the machine's own come first.
    export XDG_DATA_DIRS=${XDG_DATA_DIRS:-/usr/local/share:/usr/share}:$toolchain/share
    # The toolchain's EGL loader knows only its own folder unless told.
    export __EGL_VENDOR_LIBRARY_DIRS=${__EGL_VENDOR_LIBRARY_DIRS:-/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d:$toolchain/share/glvnd/egl_vendor.d}
    # Nor does its ALSA, which comes with the benchmarks, know where the machine's plug-in for PipeWire is.
    local folder
    for folder in "/usr/lib/$HOSTTYPE-linux-gnu" /usr/lib64 /usr/lib; do
        [[ ! -d $folder/alsa-lib ]] || export ALSA_PLUGIN_DIR=${ALSA_PLUGIN_DIR:-$folder/alsa-lib}
    done
}

# Adds whatever `need_cross` has installed, behind the main toolchain.
activate_cross() {
    export PATH=$PATH:$toolchain_home/emscripten/bin:$toolchain_home/arm64/bin:$toolchain_home/windows/bin
    export EM_BINARYEN_ROOT=$toolchain_home/binaryen RONDO_WINDOWS=$toolchain_home/windows
    EMSCRIPTEN=$(dirname "$(readlink -m "$toolchain_home/emscripten/bin/emcc")")
    export EMSCRIPTEN
}

# What a build for the browser takes. It sets `node`, and activates the toolchain.
need_web() {
    need play
    need_cross emscripten binaryen
    activate
    activate_cross
    node=$toolchain_home/emscripten/bin/node
}

# Installs what package-lock.json pins, unless that has been done. Call `need_web` first.
need_node_modules() {
    local stamp=$root/node_modules/.installed
    export PATH=$root/node_modules/.bin:${node%/*}:$PATH
    [[ -f $stamp && $(<"$stamp") == "$(cksum <"$root/package-lock.json")" ]] && return
    say "installing the browser's test tools in $root/node_modules"
    (cd "$root" && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier >&2) ||
        die "npm could not install them; check the network, then run this again"
    cksum <"$root/package-lock.json" >"$stamp"
}

# What playing a site in a test takes. It sets RONDO_CHROMIUM.
need_browser() {
    RONDO_CHROMIUM=${RONDO_CHROMIUM:-$(type -P chromium chromium-browser google-chrome | head -n 1 || true)}
    [[ -x $RONDO_CHROMIUM ]] || die "found no Chromium; install it, or set RONDO_CHROMIUM to its path"
    export RONDO_CHROMIUM
    need_web
    need_node_modules
}
