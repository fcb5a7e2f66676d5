# Copy to .github/workflows/assay.yml, and edit the matrix. Each runner needs `assay` on its PATH.
name: Assay

# Not pull_request: that would run untrusted code on your machines.
on:
  push:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * *" # drivers change without a commit

permissions:
  contents: read

jobs:
  validate:
    name: ${{ matrix.runner }}
    runs-on: [self-hosted, "gpu-${{ matrix.runner }}"] # the labels of your runners
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: h100, backend: cuda, kokkos: /opt/kokkos/cuda }
          - { runner: mi300, backend: hip, kokkos: /opt/kokkos/hip }
          - { runner: pvc, backend: sycl, kokkos: /opt/kokkos/sycl }
    env:
      GPU_RUNNER: ${{ matrix.runner }}
      BACKEND: ${{ matrix.backend }}
      Kokkos_ROOT: ${{ matrix.kokkos }}
    steps:
      - uses: actions/checkout@v4
      - name: Run the suite, and compare with this runner's baseline
        run: assay validate --backend "$BACKEND" --baseline "baselines/$GPU_RUNNER.json"
      - name: Publish the summary
        if: always() && hashFiles('assay-build/report/summary.md') != ''
        run: cat assay-build/report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - name: Publish JUnit and the report
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: assay-${{ matrix.runner }}
          path: |
            assay-build/report/junit.xml
            assay-build/report/report.html
            assay-build/report/report.json
            assay-build/report/summary.md
