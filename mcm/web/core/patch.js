// Applies a change to the panels, as docs/building/protocol.md describes it.

/** What the patch does not touch stays the same object, which is how a redrawing is spared.
 * @param {any} old @param {any} patch @returns {any} */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  if (Array.isArray(old)) return patch.rows.flatMap(rowsOf.bind(null, old));
  const fresh = new Map(Object.entries(old));
  for (const [key, change] of Object.entries(patch)) {
    if (Array.isArray(change) && !change.length) fresh.delete(key);
    else fresh.set(key, patched(fresh.get(key), change));
  }
  return Object.fromEntries(fresh);
}

/** @param {unknown[]} old @param {any[]} piece */
function rowsOf(old, piece) {
  if (piece.length === 1) return piece;
  const [index, rest] = piece;
  return typeof rest === "number" ? old.slice(index, rest) : [patched(old[index], rest)];
}
