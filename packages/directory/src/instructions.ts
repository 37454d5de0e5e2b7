import { asProblem, type Problem, type Report } from './diagnostics'
import { findFirst, topLevelNames } from './folder/find'
import { readProse } from './folder/read'
import type { Folder } from './folder/scan'
import { LIMITS } from './limits'
import { nearest } from './nearest'

const USUAL_NAME = 'instructions.md'
/** Unity needs the `.txt`, and Notepad adds it unasked. */
export const INSTRUCTIONS_NAMES = [
  USUAL_NAME,
  'instructions.md.txt',
  'system-prompt.md',
  'system-prompt.md.txt',
]

/** The agent's persona and rules. Without them the agent is refused, and this is empty. */
export async function loadInstructions(folder: Folder, report: Report): Promise<string> {
  const file = findFirst(folder, INSTRUCTIONS_NAMES, report)
  if (file === undefined) {
    report.refuse({ file: USUAL_NAME }, explainAbsence(folder))
    return ''
  }
  try {
    return await readProse(folder.root, file, LIMITS.instructionsBytes)
  } catch (error) {
    report.refuse({ file }, asProblem(error).problem)
    return ''
  }
}

function explainAbsence(folder: Folder): Problem {
  const misnamed = topLevelNames(folder).find((name) => nearest(name, INSTRUCTIONS_NAMES))
  if (misnamed) return { code: 'instructions.misnamed', params: { found: misnamed } }

  // Unpacking an archive often leaves the agent one folder further down.
  const nested = folder.paths.find((path) =>
    INSTRUCTIONS_NAMES.includes(path.slice(path.indexOf('/') + 1)),
  )
  if (nested) return { code: 'instructions.nested', params: { found: nested } }
  return { code: 'instructions.missing' }
}
