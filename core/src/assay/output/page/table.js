// A table with sorting, a search box and a filter for each column.

// These columns explain a row, and are therefore never clamped.
const causeColumns = new Set(['change', 'message', 'note', 'regressed metric']);

// Returns the columns that are not blank in every row, each with its `index` and CSS `classes`.
function selectColumns({columns, rows}) {
  const blanks = columns.length > 10 ? ['', '-', '?'] : ['', '-'];
  const selected = columns.map((column, index) => ({...column, index}))
                       .filter(({index}) => rows.some(row => !blanks.includes(row[index])));
  for (const column of selected) {
    column.isLong = rows.some(row => row[column.index].length > 40);
    column.classes = column.kind + (column.isLong ? ' long' : '');
  }
  const textColumns = selected.filter(column => column.kind === 'text');
  const longColumns = textColumns.filter(column => column.isLong);
  if (textColumns.length > 0 && longColumns.length < 2)
    (longColumns[0] ?? textColumns.at(-1)).classes += ' widest';
  return selected;
}

// Returns the control of a column's filter, and a function that converts its value to a predicate.
function createFilter({index, kind, title, isLong}, rows, oninput) {
  const attributes = {'aria-label': `Filter ${title}`, oninput};
  const isEnumeration = !isLong && (kind !== 'number' || title === 'spills');
  const values = isEnumeration && findDistinctValues(rows, index, 20);
  if (values) {
    const control = html(
        'select', attributes, html('option', {value: ''}, 'all'),
        values.map(value => html('option', {value}, value)));
    return {control, createPredicate: () => row => row[index] === control.value};
  }
  const placeholder = kind === 'number' ? '> n' : 'Filter';
  const control = html('input', {...attributes, placeholder, size: 1});
  const createPredicate = () => {
    const matches = parseFilter(control.value, kind);
    return row => matches(row[index]);
  };
  return {control, createPredicate};
}

class ListView {
  // `onFilter` receives the rows that match the search and the filters, initially and after each
  // change. `renderers` maps a column title to a function that converts a cell to its content.
  constructor(table, {onFilter = () => {}, renderers = new Map()} = {}) {
    Object.assign(this, {table, rows: table.rows, onFilter, renderers});
    this.columns = selectColumns(table);
    this.hasControls = table.rows.length > 8;
    const oninput = () => this.applyFilters();
    this.filters = this.hasControls ?
        this.columns.map(column => createFilter(column, this.rows, oninput)) :
        [];
    this.headers = this.columns.map(
        ({classes, title}, index) => html(
            'th', {class: classes, scope: 'col'},
            html('button', {onclick: () => this.sortBy(title)}, title),
            this.filters[index]?.control));
    this.searchBox =
        html('input', {type: 'search', placeholder: 'Search', 'aria-label': 'Search', oninput});
    this.rowCount = html('span', {class: 'count', role: 'status'});
    this.deselectButton = html('button', {class: 'action', onclick: () => this.selectRows()});
    this.toolbar =
        html('div', {class: 'toolbar'}, this.searchBox, this.rowCount, this.deselectButton);
    const body = html('tbody');
    this.pager = createPager(
        body, row => html('tr', {}, this.columns.map(column => this.createCell(row, column))));
    this.viewport = html(
        'div', {class: table.rows.length > 40 ? 'scroll' : 'wide'},
        html('table', {class: 'list'}, html('thead', {}, html('tr', {}, this.headers)), body),
        this.pager.moreButton);
    this.element = html('div', {}, this.toolbar, this.viewport, table.notes.map(createNote));
    this.applyFilters();
  }

  createCell(row, {index, kind, classes, title}) {
    let content = row[index];
    if (this.renderers.has(title)) {
      content = this.renderers.get(title)(content);
    } else if (kind === 'status' && content) {
      const toneIndex = this.table.columns.slice(0, index).filter(c => c.kind === 'status').length;
      content = html('span', {class: `badge ${row.at(-1).split(' ')[toneIndex]}`}, content);
    } else if (!causeColumns.has(title)) {
      content = clampText(content, 90);
    }
    return html('td', {class: classes, 'data-title': title}, content);
  }

  // Numbers sort in descending order first, and text in ascending. A second call reverses the
  // order.
  sortBy(title) {
    const index = this.columns.findIndex(column => column.title === title);
    if (index < 0) return;
    const [column, header] = [this.columns[index], this.headers[index]];
    const previousOrder = header.getAttribute('aria-sort');
    const isDescending = previousOrder ? previousOrder === 'ascending' : column.kind === 'number';
    for (const other of this.headers) other.removeAttribute('aria-sort');
    header.setAttribute('aria-sort', isDescending ? 'descending' : 'ascending');
    this.rows = sortRows(this.rows, column, isDescending ? -1 : 1);
    this.render();
  }

  applyFilters() {
    const predicates = [
      ...this.filters.filter(({control}) => control.value).map(filter => filter.createPredicate()),
      parseSearch(this.searchBox.value, this.table.columns)
    ];
    this.matches = row => predicates.every(predicate => predicate(row));
    this.selectRows();
    this.onFilter(this.rows.filter(this.matches));
  }

  // Shows only `rows`, under a button named `label` that clears the selection. Without arguments,
  // clears the selection.
  selectRows(rows, label) {
    this.selection = rows && new Set(rows);
    this.deselectButton.hidden = !rows;
    this.deselectButton.textContent = `${label} ✕`;
    this.toolbar.hidden = !this.hasControls && !rows;
    this.render();
    if (rows) this.element.scrollIntoView({block: 'nearest'});
  }

  render() {
    const rows = this.rows.filter(this.selection ? row => this.selection.has(row) : this.matches);
    const total = formatCount(this.rows.length, 'row');
    this.rowCount.textContent = rows.length === this.rows.length ?
        total :
        `${rows.length.toLocaleString('en')} of ${total}`;
    this.pager.setItems(rows);
    this.viewport.scrollTop = 0;
  }
}

// For a table without rows, returns only its notes.
function createList(table, options) {
  return hasRows(table) ? new ListView(table, options).element : table.notes.map(createNote);
}

function hasRows(table) {
  return table.rows.length > 0;
}
