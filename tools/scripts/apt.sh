# shellcheck shell=bash
# Installs Debian packages on the system, or unpacks them into a private prefix.

# install_packages PACKAGE...: installs the missing packages. Returns 1 without apt or root access.
install_packages() {
  has_command dpkg-query || return 1
  local package missing=() sudo_command=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID)); then
    sudo -n true 2>/dev/null || return 1
    sudo_command=(sudo -n)
  fi
  log_message "installing ${missing[*]}"
  # An unreachable third-party source must not prevent an install from Debian's.
  "${sudo_command[@]}" apt-get -qq -oAcquire::Retries=1 update || true
  "${sudo_command[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# Prints the URL of the Debian archive that this machine's apt uses.
get_debian_mirror() {
  # shellcheck disable=SC2016 # apt's own placeholders
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
    awk '$1 !~ /security/ && $2 ~ /\/debian\/?$/ { print $2; exit }'
}

# unpack_packages SUITE PREFIX PACKAGE...: unpacks packages of a Debian suite into PREFIX and lists
# their versions in PREFIX/packages.txt. Needs no root and changes nothing in the system.
unpack_packages() (
  local suite=$1 prefix=$2 keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror temporary deb
  shift 2
  has_command apt-get && [[ -r $keyring ]] && mirror=$(get_debian_mirror) && [[ $mirror ]] || exit 1
  temporary=$(mktemp -d) || exit 1
  trap 'rm -rf "$temporary"' EXIT
  mkdir -p "$temporary"/{lists/partial,cache,parts} "$prefix" && : >"$temporary/status" || exit 1
  echo "deb [signed-by=$keyring] $mirror $suite main" >"$temporary/sources.list"
  local options=(-qq -oAcquire::Retries=1 -oAcquire::Languages=none "-oAPT::Sandbox::User=$(id -un)"
    "-oDir::Etc::SourceList=$temporary/sources.list" "-oDir::Etc::SourceParts=$temporary/parts"
    "-oDir::State::Lists=$temporary/lists" "-oDir::State::status=$temporary/status" "-oDir::Cache=$temporary/cache")
  log_message "unpacking $* from Debian $suite"
  cd "$temporary" && apt-get "${options[@]}" update && apt-get "${options[@]}" download "$@" || exit 1
  for deb in ./*.deb; do
    dpkg -x "$deb" "$prefix" && dpkg-deb -W "$deb" >>"$prefix/packages.txt" || exit 1
  done
)
