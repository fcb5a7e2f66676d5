#!/usr/bin/env bash
# The CI templates pass their linters, and the linters reject an error in either.
source "$(dirname "$0")/lib.sh"
enter_new_directory templates
PATH=${toolchains_directory:?}/ci-linters/bin:$PATH
cp "$source_directory"/ci/templates/*.yml .
expect_status 0 actionlint github-actions.yml
expect_status 0 check-jsonschema --builtin-schema vendor.gitlab-ci gitlab-ci.yml

sed -i 's/matrix\.backend/matrix.backends/; s/when: always/when: ever/' ./*.yml
expect_output 1 'property "backends" is not defined' actionlint github-actions.yml
expect_output 1 "'ever' is not one of" check-jsonschema --builtin-schema vendor.gitlab-ci gitlab-ci.yml
