// Results in two dimensions: topic by backend, topic by node, and atomic operation by type.

function findWorstTone(items) {
  return ['bad', 'notable', 'good'].find(tone => items.some(item => item.tone === tone)) ?? 'plain';
}

// `columns` maps each heading to its items. `createContent` receives the items of one cell.
function createGrid(columns, getRowName, createContent) {
  const cells = [...columns.values()].map(items => groupBy(items, getRowName));
  const names = [...new Set(cells.flatMap(column => [...column.keys()]))];
  const createCell = (items, name) => items ?
      html('td', {class: findWorstTone(items)}, createContent(items, name)) :
      html('td', {class: 'plain'}, '–');
  return html(
      'div', {class: 'wide'},
      html(
          'table', {class: 'grid'},
          html(
              'thead', {},
              html(
                  'tr', {}, html('th'),
                  [...columns.keys()].map(title => html('th', {}, clampText(title, 40))))),
          html(
              'tbody', {},
              names.map(
                  name => html(
                      'tr', {}, html('th', {}, name),
                      cells.map(column => createCell(column.get(name), name)))))));
}

// Such as "5 pass, 1 skip".
function formatStatusCounts(cases) {
  return [...groupBy(cases, result => result.status)]
      .sort(([a], [b]) => (b === 'pass') - (a === 'pass') || (a > b) - (a < b))
      .map(
          ([status, group]) =>
              `${new Set(group.map(result => result.case)).size} ${status.replace('_', ' ')}`)
      .join(', ');
}

function createCaseMatrix(data, list) {
  const cases = toRecords(data.cases);
  const byTopic = [...cases].sort((a, b) => a.topic.localeCompare(b.topic));
  const isByBackend = data.node_groups.length === 0;
  const columns = isByBackend ?
      groupBy(byTopic, result => result.backend || 'other') :
      new Map(data.node_groups.map(group => {
        const groupCases = new Set(group.cases.map(index => cases[index]));
        return [group.title, byTopic.filter(result => groupCases.has(result))];
      }));
  const createContent = (items, topic) => html(
      'button', {onclick: () => list.selectRows(items.map(item => item.row), topic)},
      formatStatusCounts(items));
  return [
    createGrid(columns, result => result.topic || 'other', createContent),
    createNote('Click a cell for its cases.'),
  ];
}

function createAtomicsGrids(table) {
  const createContent = items => items.map(
      item => html('div', {}, item.status.replace('_', ' '), item.nodes && ` (${item.nodes})`));
  return [...groupBy(toRecords(table), cell => cell.backend)].map(
      ([backend, cells]) =>
          [html('h3', {}, backend ? `Atomics on ${backend}` : 'Atomics'),
           createGrid(groupBy(cells, cell => cell.type), cell => cell.operation, createContent),
  ]);
}
