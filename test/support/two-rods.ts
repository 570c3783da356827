export const FIRST_ROD = '    { "type": "rod", "a": "P0", "b": "P1", "length": 1 },\n';
export const SECOND_ROD = '    { "type": "rod", "a": "P1", "b": "P2", "length": 1 },\n';
export const FIRST_ROD_LINE = 8;

/** After pass n, P1 is at 1 + 2^(1 - n). */
export const TWO_RODS = `{
  "solver": { "passes": 8 },
  "particles": [
    { "id": "P0", "position": [0, 0], "pinned": true },
    { "id": "P1", "position": [2, 0] },
    { "id": "P2", "position": [4, 0] }, // the free end
  ],
  "constraints": [
${FIRST_ROD}${SECOND_ROD}  ],
}
`;
