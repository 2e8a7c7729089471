# shellcheck shell=bash
# What the scripts in this folder share: setting up a new Debian machine.

# shellcheck disable=SC2034
test_packages=(
    git xvfb xauth xdotool x11-xkb-utils fonts-dejavu-core nginx-light openssl glslang-tools
    libgl1 libglx-mesa0 libgl1-mesa-dri libfontconfig1 libfreetype6 libxrender1
)

install_packages() {
    [ "$(dpkg-query -W -f='${Status}\n' "$@" 2>/dev/null | grep -c 'ok installed')" = $# ] && return
    local sudo=sudo
    [ "$(id -u)" = 0 ] && sudo=
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

install_uv() {
    python3 -m venv .tools
    .tools/bin/pip install -q uv
}
