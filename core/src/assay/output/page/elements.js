// DOM construction. Report text enters the page only as a text node or an attribute value, and is
// never parsed as markup.

// Attributes named on<event> become listeners. Falsy children are skipped.
function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else {
      element.setAttribute(name, value);
    }
  }
  for (const child of children.flat(2)) {
    if (child) element.append(child);
  }
  return element;
}

function html(tag, attributes = {}, ...children) {
  return populateElement(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  return populateElement(element, attributes, children);
}

function createNote(text) {
  return html('p', {class: 'note'}, text);
}

function formatCount(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

// Returns a Map from each key to its items, in order of first appearance.
function groupBy(items, getKey) {
  const groups = new Map();
  for (const item of items) {
    const key = getKey(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Renders items into `container` one page at a time, so that opening a long list is fast.
function createPager(container, createItem) {
  const pageSize = 200;
  let items = [];
  const moreButton = html('button', {class: 'action', onclick: appendPage});
  function appendPage() {
    const start = container.childElementCount;
    container.append(...items.slice(start, start + pageSize).map(createItem));
    const remainingCount = items.length - container.childElementCount;
    moreButton.hidden = remainingCount === 0;
    moreButton.textContent = `Show more (${remainingCount.toLocaleString('en')} left)`;
  }
  function setItems(newItems) {
    items = newItems;
    container.replaceChildren();
    appendPage();
  }
  return {moreButton, setItems};
}

// Returns `text` itself if it has at most `maxLength` characters. Otherwise returns an element that
// shows its first lines, and all of it after a click, Enter or Space.
function clampText(text, maxLength) {
  if (text.length <= maxLength) return text;
  const toggle = () => element.setAttribute('aria-expanded', element.ariaExpanded !== 'true');
  const element = html(
      'span', {
        class: 'clamp',
        role: 'button',
        tabindex: 0,
        title: text,
        'aria-expanded': false,
        // A drag that selects text also ends in a click.
        onclick: () =>
            element.contains(getSelection().anchorNode) && !getSelection().isCollapsed || toggle(),
        onkeydown: event => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          event.preventDefault();
          toggle();
        }
      },
      text);
  return element;
}
