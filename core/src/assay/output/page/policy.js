// The policies that assay-bench advises, as C++.

// Converts the policy at the start of a timing's note, such as "Iterate::Left, tile 64 x 4: ...".
// Returns {code, reason}, or undefined if the note starts with no policy.
function parseAdvice(note) {
  const match = note.match(new RegExp(
      '^(?:Iterate::(?<order>Left|Right), tile (?<tile>\\d+(?: x \\d+)*)' +
          '|team (?<team>\\d+) x vector (?<vector>\\d+)|chunk (?<chunk>\\d+))' +
          '(?:, (?<bounds>LaunchBounds<\\d+, \\d+>))?(?:, occupancy (?<occupancy>\\d+)%)?' +
          '(?:$|[:;] (?<reason>.*))',
      's'));
  if (!match) return undefined;
  const {order, tile, team, vector, chunk, bounds, occupancy, reason} = match.groups;
  const formatPolicy = (name, parameters, ...traits) => {
    const allTraits = ['ExecutionSpace', ...traits, ...(bounds ? [`Kokkos::${bounds}`] : [])];
    return `Kokkos::${name}<${allTraits.join(', ')}>(${parameters})`;
  };
  let code;
  if (tile) {
    const extents = tile.split(' x ');
    const iterate = `Kokkos::Iterate::${order}`;
    code = formatPolicy(
        'MDRangePolicy', `begin, end, {${extents.join(', ')}}`,
        `Kokkos::Rank<${extents.length}, ${iterate}, ${iterate}>`);
  } else if (team) {
    code = formatPolicy('TeamPolicy', `league_size, ${team}, ${vector}`);
  } else {
    code = formatPolicy('RangePolicy', `begin, end, Kokkos::ChunkSize(${chunk})`);
  }
  if (occupancy) {
    code = `Kokkos::Experimental::prefer(${code}, ` +
        `Kokkos::Experimental::DesiredOccupancy(${occupancy}))`;
  }
  return {code, reason};
}

function createAdvisedPolicies(timingTable) {
  const entries = toRecords(timingTable).flatMap(({probe, note}) => {
    const advice = /(^| )advised$/.test(probe) && parseAdvice(note);
    if (!advice) return [];
    return html(
        'div', {class: 'entry'}, html('strong', {}, probe),
        advice.reason && createNote(advice.reason), createSnippet('C++', advice.code));
  });
  return entries.length > 0 && [html('h3', {}, 'Advised policies'), entries];
}
