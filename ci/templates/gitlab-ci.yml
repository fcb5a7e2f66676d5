# Copy to .gitlab-ci.yml, or include it from there, and edit the matrix. Each runner needs `assay`
# on its PATH.
assay:
  stage: test
  parallel:
    matrix:
      - { GPU_RUNNER: h100, BACKEND: cuda, Kokkos_ROOT: /opt/kokkos/cuda }
      - { GPU_RUNNER: mi300, BACKEND: hip, Kokkos_ROOT: /opt/kokkos/hip }
      - { GPU_RUNNER: pvc, BACKEND: sycl, Kokkos_ROOT: /opt/kokkos/sycl }
  tags: [gpu-$GPU_RUNNER] # the tags of your runners
  timeout: 1h
  script:
    - assay validate --backend "$BACKEND" --baseline "baselines/$GPU_RUNNER.json"
  artifacts:
    when: always
    name: assay-$GPU_RUNNER
    reports:
      junit: assay-build/report/junit.xml
    paths:
      - assay-build/report/junit.xml
      - assay-build/report/report.html
      - assay-build/report/report.json
      - assay-build/report/summary.md
