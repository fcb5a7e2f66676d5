#!/usr/bin/env bash
# Every relative link in the Markdown files resolves, and the tests run exactly the named blocks.
source "$(dirname "$0")/lib.sh"
enter_new_directory docs

# print_prose FILE: prints the lines outside fenced code blocks.
print_prose() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }

# list_anchors FILE: prints the anchor that GitHub generates for each heading.
list_anchors() {
  print_prose "$1" | sed -En '/^#+ /{ s/^#+ +//; s/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; p }' |
    awk '{ anchor = tolower($0); print anchor (count[anchor]++ ? "-" (count[anchor] - 1) : "") }'
}

# list_links FILE: prints the targets of the inline links and images that have no URL scheme.
list_links() {
  # shellcheck disable=SC2016 # Markdown's code spans
  print_prose "$1" | sed 's/`[^`]*`//g' | grep -Po '(\]\(|\b(src|href)=")\K(?![a-z]+:)[^)" ]+' || true
}

# check_links FILE...: prints each broken link, and returns 1 if there is one.
check_links() {
  local file link target status=0
  for file; do
    while read -r link; do
      target=$(dirname "$file")/${link%%#*}
      [[ $link != \#* ]] || target=$file
      if [[ ! -e $target ]]; then
        echo "$file: no such file: $link" && status=1
      elif [[ $link == *\#* && $target == *.md ]] && ! grep -Fxq -- "${link#*#}" <<<"$(list_anchors "$target")"; then
        echo "$file: no such heading: $link" && status=1
      fi
    done < <(list_links "$file")
  done
  return "$status"
}

printf '%s\n' '# A, b' '# A, b' '[1](#a-b) [2](control.md#a-b-1) [3](#a-b-2) [4](absent.md)' >control.md
expect_output 1 'no such heading: #a-b-2$' check_links control.md
expect_match output.txt 'no such file: absent.md$'
expect_no_match output.txt '#a-b(-1)?$'

mapfile -t pages < <(find "$source_directory"/{*.md,docs,examples} -name '*.md')
check_links "${pages[@]}" || fail "the links above are broken"

sed -n 's/^<!-- test: \(.*\) -->$/\1/p' "${pages[@]}" | sort >named_blocks.txt
grep -Poh '^[^#]*_doc_block \K[a-z0-9-]+' "$source_directory"/core/self_test/scripts/*.sh | sort -u >tested_blocks.txt
expect_status 0 diff -u named_blocks.txt tested_blocks.txt
while read -r name; do expect_status 0 get_doc_block "$name"; done <named_blocks.txt
