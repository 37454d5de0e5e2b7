/** Whatever was thrown, as an Error. Model servers report errors as plain objects. */
export function toError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown
  return new Error(typeof thrown === 'object' ? JSON.stringify(thrown) : String(thrown))
}

/** The name and message of an error, as plugins are given them. */
export function errorInfo(thrown: unknown): { name: string; message: string } {
  const error = toError(thrown)
  // An adapter gathers its failures in an error that has no message of its own.
  const gathered = 'errors' in error && Array.isArray(error.errors) ? error.errors : []
  const message = error.message || gathered.map((inner) => toError(inner).message).join('; ')
  return { name: error.name, message }
}

/** Runs a hook whose failure cannot be passed over, and names the plugin in what it throws. */
export async function runHook<T>(
  plugin: string,
  hook: string,
  run: () => T | Promise<T>,
): Promise<T> {
  try {
    return await run()
  } catch (cause) {
    throw new Error(`plugin "${plugin}" failed in ${hook}: ${toError(cause).message}`, { cause })
  }
}
