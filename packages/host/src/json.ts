/** The value in a JSON text, or nothing if it is broken. What is no text stays as it is. */
export function parsed(json: unknown): unknown {
  try {
    return typeof json === 'string' ? JSON.parse(json) : json
  } catch {
    return undefined
  }
}
