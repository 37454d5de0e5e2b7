// Reads a builtin's `summary`, inside the sandbox.
/* global builtinExports -- set by the module that summary.ts makes the builtin import */

function summarySoFar() {
  try {
    return builtinExports.summary
  } catch {
    // The module stopped above the line that declares it.
    return undefined
  }
}

export default async function main({ specifier }) {
  try {
    return { summary: (await import(specifier)).summary }
  } catch (error) {
    return { summary: summarySoFar(), failure: String(error), stack: error?.stack }
  }
}
