// The page of page_fixture.sh at phone width.

function isVisibleWithoutScrolling(element) {
  const {left, right, width} = element.getBoundingClientRect();
  return width > 0 && left >= 0 && right <= document.documentElement.clientWidth &&
      element.scrollHeight <= element.clientHeight + 1;
}

function testCausesAreVisible() {
  expectEqual('phone width', innerWidth <= 500, true);
  findAll('.points summary').forEach(summary => summary.click());
  for (const selector
           of ['[data-title=change]', '[data-title=message]', '[data-title=spills]',
               '.snippet button', '.snippet code', '.upstream a']) {
    const elements = findAll(selector);
    expectEqual(
        `visible ${selector}`, elements.length > 0 && elements.every(isVisibleWithoutScrolling),
        true);
  }
  const {scrollWidth, clientWidth} = document.documentElement;
  expectEqual('page width', scrollWidth, clientWidth);
}

runTests(testCausesAreVisible);
