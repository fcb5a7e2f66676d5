// The baseline section of the page of page_fixture.sh. The kernel with the long name has gained two
// registers, which is no regression, and now spills, which is one.

function testRegressedMetrics() {
  const rows = findAll('tbody tr', findSections('changes')[0]);
  expectEqual('changed kernels', rows.length, findSections('kernels').length);
  for (const row of rows) {
    expectEqual(
        'variant of a change', row.querySelector('[data-title=name] + td').textContent,
        'grid-stride');
    expectEqual('change', getColumn('change', row), ['registers 126 -> 128, now spills']);
    expectEqual('marked metrics', getTexts('mark', row), ['spills false -> true']);
  }
}

runTests(testRegressedMetrics);
