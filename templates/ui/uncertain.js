// Writes an uncertain answer as text, which runtime/uncertain.js reads.

/**
 * Returns a text such as "red | orange | brown: 0.2".
 * @param {unknown[][]} parts Each is a name, or a name and its weight.
 */
export function writeUncertain(parts) {
  return parts.map((part) => part.join(": ")).join(" | ");
}
