// The page of page_fixture.sh, with one configuration or several, at desktop width.

const formatSequence = (count, format) => Array.from({length: count}, (_, i) => format(i + 1));
const failingNodes = formatSequence(22, number => `n${String(number).padStart(2, '0')}`).join(', ');
const [changes] = findSections('changes');

// Browsers activate a focused native button with Enter and Space.
function isKeyboardButton(element) {
  element.focus();
  return element.tagName === 'BUTTON' && element.tabIndex === 0 &&
      document.activeElement === element;
}

async function expectCopy(description, snippet) {
  const [button, code] = ['button', 'code'].map(selector => snippet.querySelector(selector));
  const copies = [];
  expectEqual(`${description} by keyboard`, isKeyboardButton(button), true);
  navigator.clipboard.writeText = async text => copies.push(text);
  button.click();
  // Without the Clipboard API, the page selects the text and copies the selection.
  navigator.clipboard.writeText = undefined;
  document.execCommand = command => copies.push(`${command} ${getSelection()}`);
  button.click();
  for (let microtask = 0; microtask < 5; ++microtask) await null;
  expectEqual(`${description} copies`, copies, [code.textContent, `copy ${code.textContent}`]);
  expectEqual(`${description} status`, getTexts('[role=status]', snippet), ['Copied']);
}

async function testCommands() {
  for (const section of findSections('failures')) {
    expectEqual(
        'rerun', getTexts('.snippet :is(.label, code, button)', section),
        ['Rerun', './assay-suite --gtest_filter=cuda.teams', 'Copy']);
    await expectCopy('rerun', section.querySelector('.snippet'));
  }
  expectEqual('accept label', getTexts('.label', changes), ['Accept']);
  expectEqual('accept', /^assay report .* --accept$/.test(getTexts('code', changes)), true);
  await expectCopy('accept', changes.querySelector('.snippet'));
}

function testCompleteLists() {
  expectEqual(
      'abbreviation', document.querySelector('main').textContent.match(/.{0,40}and \d+ more/g),
      null);
  for (const section of findSections('failures')) {
    expectEqual(
        'failing nodes', getTexts('strong', section)[0],
        `cuda.teams: fail on ${failingNodes}, n23`);
    expectEqual('failing points', getTexts('pre', section)[0].split('\n'), [
      ...formatSequence(5, size => `at size=${size}: see kokkos#1 [on ${failingNodes}]`),
      'at size=6: expected 1, actual 0 [on n23]'
    ]);
  }
  const omittedCases = formatSequence(7, number => `cuda.omitted${number}`).join(', ');
  for (const section of findSections('partial-run'))
    expectEqual(
        'omissions', getTexts('.entry', section), [`7 cases were not selected: ${omittedCases}`]);
  for (const section of findSections('warnings'))
    expectEqual(
        'warning nodes', getTexts('.entry', section),
        ['cold (on n23, n24, n25)', `hot (on ${failingNodes})`]);
  for (const section of findSections('device-sheet').filter(({id}) => !id.includes('-by-')))
    expectEqual('limit nodes', getColumn('nodes', section), [failingNodes]);
}

function testKnownFaults() {
  for (const section of findSections('known-faults')) {
    expectEqual('collapsed points', getColumn('point', section), []);
    clickText('summary', '4 points in 1 case', section);
    expectEqual(
        'expanded points', getColumn('point', section), formatSequence(4, tile => `tile=${tile}`));
    expectEqual('point message', getColumn('message', section)[0], 'no index ran');
    expectEqual(
        'links', findAll('a', section).map(link => link.href),
        ['https://github.com/kokkos/kokkos/issues/8452', 'https://a.invalid/1?b=2']);
    expectEqual(
        'upstream text', getTexts('.upstream', section)[1],
        'Upstream: (https://a.invalid/1?b=2), javascript:alert(1) http://b.invalid <a href=x>c</a> other/kokkos#3');
  }
  expectEqual('links in messages', findAll('main :not(.upstream) > a').length, 0);
}

async function testAdvisedPolicies() {
  for (const section of findSections('timings').filter(({id}) => !id.includes('-by-'))) {
    expectEqual('policies', getTexts('code', section), [
      'Kokkos::MDRangePolicy<ExecutionSpace, Kokkos::Rank<3, Kokkos::Iterate::Left, ' +
          'Kokkos::Iterate::Left>>(begin, end, {64, 4, 1})',
      'Kokkos::RangePolicy<ExecutionSpace>(begin, end, Kokkos::ChunkSize(8))',
      'Kokkos::Experimental::prefer(Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<128, 2>>' +
          '(league_size, 32, 4), Kokkos::Experimental::DesiredOccupancy(50))'
    ]);
    await expectCopy('policy', section.querySelector('.snippet'));
  }
}

function testKernelNames() {
  for (const section of findSections('kernels')) {
    const name = section.querySelector('.clamp');
    expectEqual('variant', name.parentElement.nextElementSibling.textContent, 'grid-stride');
    const isClamped = () => name.scrollHeight > name.clientHeight + 1;
    expectEqual('clamped name', [isClamped(), name.tabIndex], [true, 0]);
    name.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}));
    expectEqual('expanded name', isClamped(), false);
    name.click();
    expectEqual('clamped again', isClamped(), true);
  }
}

function testFilters() {
  for (const section of findSections('kernels')) {
    const countMatches = (...queries) => {
      const controls = queries.map(([label]) => section.querySelector(`[aria-label="${label}"]`));
      controls.forEach((control, index) => enterValue(control, queries[index][1]));
      const count = parseInt(getTexts('.count', section)[0]);
      controls.forEach(control => enterValue(control, ''));
      return count;
    };
    expectEqual('search for spill', countMatches(['Search', 'spill']), 1);
    expectEqual(
        'filter of spills', ['yes', 'no'].map(value => countMatches(['Filter spills', value])),
        [1, 300]);
    expectEqual(
        'numeric filter',
        ['> 40', '>=40', '<40', '<= 128', '40', '4', '?'].map(
            query => countMatches(['Filter registers', query])),
        [1, 301, 0, 301, 300, 0, 1]);
    expectEqual(
        'combined filters',
        countMatches(['Filter name', 'n'], ['Filter target', 'sm_90'], ['Search', 'flux']), 1);
  }
}

function testScrollPosition() {
  for (const section of findSections('kernels')) {
    const viewport = section.querySelector('.scroll');
    const measureScroll = action => {
      viewport.scrollTop = 500;
      const before = viewport.scrollTop;
      action();
      return [before, viewport.scrollTop];
    };
    expectEqual(
        'top after a sort', measureScroll(() => clickText('th button', 'name', section)), [500, 0]);
    expectEqual(
        'top after a search',
        measureScroll(() => enterValue(section.querySelector('[type=search]'), 'small')), [500, 0]);
  }
}

runTests(
    testCommands, testCompleteLists, testKnownFaults, testAdvisedPolicies, testKernelNames,
    testFilters, testScrollPosition);
