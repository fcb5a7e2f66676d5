<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="assay" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="openmp.device_sheet" name="openmp.device_sheet" time="0.836440"><system-out>openmp.device_sheet: pass (4 points ran)&#10;  skip at warp_size&#10;    a host backend has no blocks and no figures per kernel&#10;  skip at block_size&#10;    a host backend has no blocks and no figures per kernel&#10;  skip at grid_x&#10;    a host backend has no blocks and no figures per kernel&#10;  skip at grid_y&#10;    a host backend has no blocks and no figures per kernel&#10;  skip at grid_z&#10;    a host backend has no blocks and no figures per kernel&#10;  skip at argument_bytes&#10;    a host backend has no blocks and no figures per kernel</system-out></testcase>
  </testsuite>
</testsuites>
