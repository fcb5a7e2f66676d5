# shellcheck shell=bash

# run_in_page PAGE SCRIPT...: opens PAGE in Chromium, runs the scripts after the page's own, and
# prints the text that they put in the element `result`. It writes files to the current directory.
# WINDOW_SIZE is the width and height in pixels, separated by a comma.
run_in_page() {
  local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--user-data-dir=$PWD/profile"
    "--window-size=${WINDOW_SIZE:-1300,900}")
  ((EUID != 0)) || flags+=(--no-sandbox) # Chromium's sandbox does not start as root
  { cat "$1" && echo '<pre id="result"></pre><script>' && cat "${@:2}" && echo '</script>'; } >scripted.html
  chromium "${flags[@]}" --dump-dom "file://$PWD/scripted.html" >dom.html 2>chromium.log ||
    { cat chromium.log >&2 && return 1; }
  sed -n 's|.*<pre id="result">\([^<]*\)</pre>.*|\1|p' dom.html
}
