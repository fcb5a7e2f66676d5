// The sections that explain the verdict: failures, changes, known faults and skips.

// Splits an upstream reference into text and links. Only `kokkos#<number>` and https URLs are
// links.
function linkReferences(text) {
  const reference = /((?<![\w/:.#-])(?:kokkos#\d+\b|https:\/\/[^\s<>"]*[^\s<>".,;:)\]]))/;
  return text.split(reference).map((part, index) => {
    if (index % 2 === 0) return part;
    const href = part.replace(/^kokkos#/, 'https://github.com/kokkos/kokkos/issues/');
    return html('a', {href, rel: 'noreferrer'}, part);
  });
}

// The table is built when the element is first opened.
function createPointList(table) {
  const caseCount = new Set(table.rows.map(([id]) => id)).size;
  const pointCount =
      new Set(table.rows.filter(([, point]) => point).map(([id, point]) => `${id} ${point}`)).size;
  const summary = html(
      'summary',
      {onclick: () => details.lastChild === summary && details.append(createList(table))},
      pointCount > 0 && `${formatCount(pointCount, 'point')} in `, formatCount(caseCount, 'case'));
  const details = html('details', {class: 'points'}, summary);
  return details;
}

function createEntry({title, text, command, upstream, points}, commandLabel) {
  return html(
      'div', {class: 'entry'}, html('strong', {}, clampText(title, 500)),
      upstream && html('span', {class: 'upstream'}, 'Upstream: ', linkReferences(upstream)),
      text && html('pre', {}, text), points && createPointList(points),
      command && createSnippet(commandLabel, command));
}

// `cell` has a line for each metric that caused a regression.
function markRegressedMetrics(cell) {
  return cell.split('\n').filter(Boolean).map(metric => html('mark', {class: 'badge bad'}, metric));
}

function createFindings({entries, table, command_label}) {
  const container = html('div');
  const pager = createPager(container, entry => createEntry(entry, command_label));
  pager.setItems(entries);
  return [
    container, pager.moreButton,
    createList(table, {renderers: new Map([['regressed metric', markRegressedMetrics]])})
  ];
}
