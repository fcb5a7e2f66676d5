// Lays out the data that page_data.cpp writes.

function addSection(title, ...content) {
  const id = title.toLowerCase().replaceAll(/[^a-z0-9]+/g, '-');
  document.querySelector('main').append(html('section', {id}, html('h2', {}, title), ...content));
  document.querySelector('nav').append(html('a', {href: `#${id}`}, title));
}

function showFindings(section) {
  addSection(section.title, createFindings(section));
}

function showCases(data) {
  if (!hasRows(data.cases)) return;
  const list = new ListView(data.cases);
  addSection(
      `Cases${data.title_suffix}`,
      html('div', {class: 'columns'}, html('div', {}, createCaseMatrix(data, list)), list.element));
}

function showMeasurements(data) {
  const addMeasurement = (title, ...content) => addSection(title + data.title_suffix, ...content);
  if (hasRows(data.limits) || hasRows(data.atomics))
    addMeasurement('Device sheet', createList(data.limits), createAtomicsGrids(data.atomics));
  if (hasRows(data.timings)) {
    addMeasurement(
        'Timings', createTimingPlots(data.timings, data.timing_values),
        html(
            'details', {}, html('summary', {}, 'As a table, with notes'), createList(data.timings)),
        createAdvisedPolicies(data.timings));
  }
  if (hasRows(data.launches)) addMeasurement('Launches', createList(data.launches));
  if (hasRows(data.kernels)) addMeasurement('Kernels', createKernelViews(data.kernels));
  addMeasurement(
      'Environment', createList(data.properties),
      hasRows(data.nodes) && [html('h3', {}, 'Of each node'), createList(data.nodes)]);
}

function showReport(data) {
  document.getElementById('platform').textContent = data.platform;
  data.sections.filter(section => section.urgent).forEach(showFindings);
  data.configurations.forEach(showCases);
  data.sections.filter(section => !section.urgent).forEach(showFindings);
  data.configurations.forEach(showMeasurements);
}

showReport(JSON.parse(document.getElementById('data').textContent));
