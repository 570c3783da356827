/** Counts a report of Vitest's. A test that is skipped with no reason counts as failed. */
export function tally({ numPassedTests: passed, numTotalTests, testResults }) {
  const leftOut = testResults
    .flatMap(({ assertionResults }) => assertionResults)
    .flatMap(({ title, meta }) => (meta.leftOut ? `"${title}", as ${meta.leftOut}` : []));
  return { passed, failed: numTotalTests - passed - leftOut.length, leftOut };
}
