// Occupancy against registers. Kernels with equal values share a mark, whose size grows with their
// count.

function createMark(kernels, x, y, onSelect) {
  const [{registers, occupancy, spills}] = kernels;
  const label = `${registers} registers, ${occupancy}${spills === 'yes' ? ', spilling' : ''}`;
  const names = kernels.slice(0, 8).map(kernel => `${kernel.target} ${kernel.name.slice(0, 150)}`);
  const title =
      svg('title', {}, [`${formatCount(kernels.length, 'kernel')}: ${label}`, ...names].join('\n'));
  const r = 3.5 + 1.6 * Math.log10(kernels.length);
  const common = {
    'data-kernels': kernels.length,
    onclick: () => onSelect(kernels.map(kernel => kernel.row), label)
  };
  if (spills !== 'yes') return svg('circle', {...common, class: 'mark', cx: x, cy: y, r}, title);
  const points = `${x},${y - 1.3 * r} ${x + 1.2 * r},${y + 0.9 * r} ${x - 1.2 * r},${y + 0.9 * r}`;
  return svg('polygon', {...common, class: 'mark spills', points}, title);
}

function createOccupancyPlot(kernels, maxRegisters, onSelect) {
  const [left, right, top, bottom] = [64, 980, 14, 290];
  const step = 2 ** Math.ceil(Math.log2(Math.max(maxRegisters, 64) / 8));
  const stepCount = Math.ceil(Math.max(maxRegisters, 64) / step);
  const x = registers => left + (right - left) * registers / (step * stepCount);
  const y = percent => bottom - (bottom - top) * Math.min(percent, 100) / 100;
  const horizontalLines = [0, 25, 50, 75, 100].map(
      percent =>
          [svg('line', {x1: left, x2: right, y1: y(percent), y2: y(percent)}),
           svg('text', {x: left - 8, y: y(percent) + 4, 'text-anchor': 'end'}, `${percent}%`),
  ]);
  const verticalLines = Array.from(
      {length: stepCount + 1},
      (_, i) =>
          [svg('line', {x1: x(i * step), x2: x(i * step), y1: top, y2: bottom}),
           svg('text', {x: x(i * step), y: bottom + 18, 'text-anchor': 'middle'}, `${i * step}`),
  ]);
  const groups =
      [...groupBy(kernels, k => `${k.registers} ${k.occupancy} ${k.spills === 'yes'}`).values()];
  groups.sort((a, b) => b.length - a.length);  // so that small marks lie on top
  return svg(
      'svg', {viewBox: '0 0 1000 332', role: 'img', 'aria-label': 'Occupancy against registers'},
      horizontalLines, verticalLines,
      svg('text', {x: (left + right) / 2, y: 328, 'text-anchor': 'middle'}, 'registers per thread'),
      svg('text',
          {transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)`, 'text-anchor': 'middle'},
          'occupancy'),
      groups.map(
          group => createMark(
              group, x(parseNumber(group[0].registers)), y(parseNumber(group[0].occupancy)),
              onSelect)));
}

function createKernelViews(table) {
  const selectPlottable = rows =>
      toRecords(table, rows).filter(k => k.registers !== '?' && k.occupancy !== '?');
  const maxRegisters = selectPlottable(table.rows)
                           .reduce((maximum, k) => Math.max(maximum, parseNumber(k.registers)), -1);
  const plot = html('div');
  const onFilter = rows => {
    if (maxRegisters < 0) return;
    const kernels = selectPlottable(rows);
    const unknownCount = rows.length - kernels.length;
    plot.replaceChildren(
        html(
            'div', {class: 'wide'},
            createOccupancyPlot(
                kernels, maxRegisters, (selection, label) => list.selectRows(selection, label))),
        createNote(
            'Triangles spill, and a larger mark represents more kernels. Click a mark for its kernels.' +
            (unknownCount > 0 ?
                 ` Not shown, for lack of a metric: ${formatCount(unknownCount, 'kernel')}.` :
                 '')));
  };
  const list = new ListView(table, {onFilter});
  list.sortBy('registers');
  return [plot, list.element];
}
