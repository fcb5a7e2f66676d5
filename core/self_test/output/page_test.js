// The page of schema-1.json, whose strings contain markup.

const markupName = '<\/script><img src=x onerror="document.title=\'taken\'">';
const searchKernels = query => enterValue(findAll('#kernels [type=search]')[0], query);
const getKernelNames = () => getTexts('#kernels tbody td:first-child');
const countPlottedKernels = () =>
    findAll('#kernels .mark').reduce((sum, mark) => sum + Number(mark.dataset.kernels), 0);

function testFindings() {
  expectEqual('markup from the report', findAll('img, b, i, u, main script, main h1').length, 0);
  expectEqual('title', document.title.startsWith('Assay: FAILED: 1 case fails'), true);
  expectEqual('resources', performance.getEntriesByType('resource'), []);
  expectEqual('sections', getTexts('h2'), [
    'Warnings', 'Failures', 'Nodes', 'Changes against the baseline', 'Cases', 'Known faults',
    'Device sheet', 'Timings', 'Launches', 'Kernels', 'Environment'
  ]);
  expectEqual(
      'warning', getTexts('#warnings .entry'), ['compiled for <sm_80>, but the device is "sm_90"']);
  expectEqual('rerun', getTexts('#failures code'), ['ASSAY_POINT=\'<a & "b">\' ./assay-suite']);
  expectEqual(
      'change', getTexts('#changes-against-the-baseline tbody td').slice(0, 3),
      ['worse', 'sm_90', markupName]);
}

function testResults() {
  expectEqual('matrix', getTexts('#cases .grid th, #cases .grid td'), [
    '', '<i>n1', 'n2', '<u>teams', '1 pass', '1 fail', 'range', '1 pass, 1 known fault',
    '1 pass, 1 known fault'
  ]);
  clickText('#cases td.bad button', 'fail');
  expectEqual('cases of a cell', getTexts('#cases .list .badge'), ['fail']);
  expectEqual(
      'limits', getTexts('#device-sheet .list tbody tr:last-child td'),
      ['cuda', 'team_size', '1024', '?', '512', 'overstated', '<img src=x>']);
  expectEqual('atomics', getTexts('#device-sheet .grid td'), ['pass', '–', '–', 'known fault']);
  expectEqual(
      'timings',
      ['.dot', '.spread', '.bar', '.bad'].map(part => findAll(`.timings ${part}`).length),
      [1, 1, 2, 1]);
}

function testKernelTable() {
  expectEqual(
      'most registers first', [getKernelNames()[0], getKernelNames().length], [markupName, 200]);
  clickText('#kernels th button', 'registers');
  expectEqual('fewest registers first', getKernelNames()[0], '{{data}} &amp; \\ \u2028');
  clickText('#kernels .scroll .action', 'Show more');
  clickText('#kernels .scroll .action', 'Show more');
  expectEqual(
      'unknown last', [getKernelNames().length, getKernelNames().at(-1)], [504, 'only PTX']);
  expectEqual('kernels on the plot', countPlottedKernels(), 503);
  clickText('#kernels .mark.spills', '128 registers');
  expectEqual('kernels of a mark', getKernelNames(), [markupName]);
  searchKernels('SM_90 <pair<');
  expectEqual(
      'search', [getKernelNames(), countPlottedKernels()],
      [['parallel_for Flux<Pair<int, \'x\'>> [Range]'], 1]);
  searchKernels('no such kernel');
  expectEqual(
      'empty search', [getKernelNames(), getTexts('#kernels .count')], [[], ['0 of 504 rows']]);
}

runTests(testFindings, testResults, testKernelTable);
