// Sorting, searching and filtering of table rows. A row is an array of its cells, as text, followed
// by the tones of its status cells.

// Durations are converted to seconds. Returns NaN for an unknown value.
function parseNumber(cell) {
  const unit = cell.match(/ ?(ms|us)$/)?.[1];
  return parseFloat(cell.replace(/^>/, '')) * (unit === 'ms' ? 1e-3 : unit === 'us' ? 1e-6 : 1);
}

// `direction` is 1 for ascending and -1 for descending. Unknown values come last in both.
function sortRows(rows, {index, kind}, direction) {
  const keyedRows = rows.map(
      row => [kind === 'number' ? parseNumber(row[index]) : row[index].toLowerCase(), row]);
  const isUnknown = key => Number.isNaN(key) || key === '' || key === '?';
  keyedRows.sort(([a], [b]) => isUnknown(a) - isUnknown(b) || direction * ((a > b) - (a < b)));
  return keyedRows.map(([, row]) => row);
}

// Returns a predicate for the rows that contain every word of `query`. A cell "yes" also matches
// its column's title, so that "spill" finds the kernels that spill.
function parseSearch(query, columns) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const getText = row => row.searchText ??=
      columns.map(({title}, index) => row[index] === 'yes' ? `yes ${title}` : row[index])
          .join('\n')
          .toLowerCase();
  return row => words.every(word => getText(row).includes(word));
}

// Returns a predicate for the cells of a column. In a numeric column, `query` can be a number or a
// comparison such as ">= 128", which no unknown value satisfies. Any other query is a substring.
function parseFilter(query, kind) {
  const comparison =
      kind === 'number' && query.match(/^\s*([<>]?=?)\s*([\d.]+ ?(?:[mu]?s|%)?)\s*$/);
  if (!comparison) {
    const substring = query.trim().toLowerCase();
    return cell => cell.toLowerCase().includes(substring);
  }
  const [operator, limit] = [comparison[1] || '=', parseNumber(comparison[2])];
  return cell => operator.includes('<=>'[Math.sign(parseNumber(cell) - limit) + 1]);
}

// Returns the sorted distinct values of a column, or undefined if there are more than `maxCount`.
function findDistinctValues(rows, index, maxCount) {
  const values = new Set();
  for (const row of rows) {
    if (row[index] && values.add(row[index]).size > maxCount) return undefined;
  }
  return [...values].sort();
}

// Converts rows to objects keyed by column title, each with its `tone` and the `row` itself.
function toRecords(table, rows = table.rows) {
  return rows.map(row => {
    const record = {row, tone: row.at(-1)};
    table.columns.forEach(({title}, index) => record[title] = row[index]);
    return record;
  });
}
