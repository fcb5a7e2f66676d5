// Assertions and user actions for the tests of the report page. See page.sh.

const failures = [];

function expectEqual(description, actual, expected) {
  const [actualJson, expectedJson] = [actual, expected].map(value => JSON.stringify(value));
  if (actualJson !== expectedJson)
    failures.push(`${description}: expected ${expectedJson}, actual ${actualJson}`);
}

function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

function getTexts(selector, root = document) {
  return findAll(selector, root).map(element => element.textContent);
}

function getColumn(title, root) {
  return getTexts(`td[data-title="${title}"]`, root);
}

function clickText(selector, text, root = document) {
  findAll(selector, root)
      .find(element => element.textContent.includes(text))
      .dispatchEvent(new MouseEvent('click', {bubbles: true}));
}

function enterValue(control, value) {
  control.value = value;
  control.dispatchEvent(new Event('input'));
}

// Returns the sections whose id starts with `prefix`: one for each configuration.
function findSections(prefix) {
  const sections = findAll(`section[id^="${prefix}"]`);
  if (sections.length === 0) throw new Error(`no section "${prefix}"`);
  return sections;
}

// Runs the functions in order, and writes the failures, if any, to the element `result`.
async function runTests(...tests) {
  for (const test of tests) {
    try {
      await test();
    } catch (error) {
      failures.push(`${test.name}: ${error}`);
    }
  }
  document.getElementById('result').textContent =
      failures.join('; ').replaceAll('\n', ' ') || 'no assertion failed';
}
