# shellcheck shell=bash
# The command line parser of the scripts.

# The name under which the user invoked the script: ci/NAME, or a subcommand of assay.
command_name=ci/${0##*/}
[[ ! ${ASSAY_COMMAND:-} ]] || command_name="assay ${0##*/}"

# Prints the comment at the top of the calling script.
print_usage() { sed -n "s|ci/${0##*/}|$command_name|g; 2,/^[^#]/s/^# \{0,1\}//p" "$0"; }

reject_option() { exit_with_error "unknown option $1; see $command_name --help"; }

# A script that has options redefines this function.
handle_option() { reject_option "$1"; }

# parse_options VALUE_OPTIONS ARGUMENT...: processes the arguments in order. VALUE_OPTIONS names the
# options that take a value, as in 'build-dir|jobs'.
#
#   --NAME VALUE, --NAME=VALUE   calls handle_option --NAME VALUE
#   -- ARGUMENT...               calls handle_option -- ARGUMENT...
#   -h, --help                   prints the usage and exits with 0
#   any other ARGUMENT           calls handle_option ARGUMENT
parse_options() {
  local value_options=$1
  shift
  while (($#)); do
    if [[ $1 == --*=* ]]; then
      set -- "${1%%=*}" "${1#*=}" "${@:2}"
    elif [[ $1 == -- ]]; then
      handle_option "$@"
      break
    elif [[ $1 == -h || $1 == --help ]]; then
      print_usage
      exit 0
    elif [[ $1 =~ ^--($value_options)$ ]]; then
      [[ ${2:-} ]] || exit_with_error "$1 needs a value"
      handle_option "$1" "$2"
      shift 2
    else
      handle_option "$1"
      shift
    fi
  done
}
