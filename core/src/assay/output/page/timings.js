// Each timing on three scales: its time with the spread, its ratio to native, its share of a copy.

// Positions parts along a cell. `toFraction` maps a value to a fraction of the cell width.
class Scale {
  constructor(toFraction, ticks, formatTick, reference) {
    Object.assign(this, {toFraction, ticks, formatTick, reference});
  }

  createPart(kind, from, to = from, text = '') {
    const width =
        to === from ? '' : `width: ${100 * (this.toFraction(to) - this.toFraction(from))}%`;
    return html(
        'span', {class: kind, style: `left: ${100 * this.toFraction(from)}%; ${width}`}, text);
  }

  createAxis() {
    return html(
        'th', {},
        html(
            'div', {class: 'track'},
            this.ticks.map(tick => this.createPart('tick', tick, tick, this.formatTick(tick)))));
  }

  createCell(...parts) {
    const rules = this.ticks.map(tick => this.createPart('rule', tick));
    if (this.reference) rules.push(this.createPart('reference', this.reference));
    return html('td', {}, html('div', {class: 'track'}, parts, rules));
  }
}

function createTimeScale(timings) {
  const toLogarithm = seconds => Math.log10(Math.max(seconds, 1e-9));
  const logs = timings.flatMap(t => [t.seconds, t.low, t.high]).filter(Boolean).map(toLogarithm);
  const from = Math.floor(logs.reduce((a, b) => Math.min(a, b), logs[0] ?? 0));
  const to = Math.ceil(logs.reduce((a, b) => Math.max(a, b), from + 1));
  const formatTick = seconds => {
    const [scale, unit] = [[1, 's'], [1e3, 'ms'], [1e6, 'us'], [1e9, 'ns']].find(
        ([factor]) => seconds * factor > 0.99);
    return `${Math.round(seconds * scale)} ${unit}`;
  };
  const ticks = Array.from({length: to - from + 1}, (_, i) => 10 ** (from + i));
  return new Scale(seconds => (toLogarithm(seconds) - from) / (to - from), ticks, formatTick);
}

// A linear scale from 0 to at least 1, with a reference line at 1.
function createRatioScale(values, formatTick) {
  const maximum = values.reduce((a, b) => Math.max(a, b ?? 0), 1);
  const end = maximum > 2 ? Math.ceil(maximum) : maximum > 1 ? 2 : 1;
  return new Scale(
      value => value / end, end > 5 ? [0, end] : [...new Set([0, 1, end])], formatTick, 1);
}

function createTimingPlots(table, values) {
  const timings = toRecords(table).map((record, i) => ({...record, ...values[i]}));
  const time = createTimeScale(timings);
  const ratios =
      [
        {
          key: 'native_ratio',
          column: 'over native',
          title: 'time over native',
          formatTick: value => `${value}×`
        },
        {
          key: 'copy_share',
          column: 'of copy',
          title: 'share of copy bandwidth',
          formatTick: value => `${100 * value}%`
        },
      ].filter(({key}) => timings.some(t => t[key] !== null))
          .map(ratio => ({
                 ...ratio,
                 scale: createRatioScale(timings.map(t => t[ratio.key]), ratio.formatTick)
               }));
  const createValueCell = text => html('td', {class: 'value'}, text);
  const createRow = t => html(
      'tr', {title: [t.spread === '-' ? '' : t.spread, t.note].filter(Boolean).join('\n')},
      html('th', {}, t.probe),
      createValueCell(t.tone === 'bad' ? html('span', {class: 'badge bad'}, t.time) : t.time),
      time.createCell(
          t.low && t.high && time.createPart('spread', t.low, t.high),
          t.seconds && time.createPart('dot', t.seconds)),
      ratios.map(
          ({key, column, scale}) =>
              [createValueCell(t[key] === null ? '' : t[column]),
               scale.createCell(t[key] && scale.createPart('bar', 0, t[key]))]));
  const widths = ['24%', '7rem', 'auto', ...ratios.flatMap(() => ['5rem', '13%'])];
  const titles = ['time, with its spread', ...ratios.map(ratio => ratio.title)];
  return html(
      'div', {class: 'wide'},
      html(
          'table', {class: 'timings'},
          html('colgroup', {}, widths.map(width => html('col', {style: `width: ${width}`}))),
          html(
              'thead', {},
              html(
                  'tr', {}, html('th'),
                  titles.map(title => html('th', {colspan: 2, style: 'text-align: right'}, title))),
              html(
                  'tr', {}, html('th'),
                  [time, ...ratios.map(ratio => ratio.scale)].map(
                      scale => [html('th'), scale.createAxis()]))),
          html('tbody', {}, timings.map(createRow))));
}
