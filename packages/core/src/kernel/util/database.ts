import { escapePattern } from '@agentdir/kit'

/** Whether `create` made its row. False if another process was first, which `isTaken` tells. */
export async function createUnlessTaken(
  create: Promise<unknown>,
  isTaken: () => Promise<boolean>,
): Promise<boolean> {
  try {
    await create
    return true
  } catch (error) {
    // Drivers word a duplicate key differently, so look whether that is what happened.
    if (await isTaken()) return false
    throw error
  }
}

/** A query for the texts that have `part` in them. */
export function containing(part: string): { $regex: string } {
  return { $regex: escapePattern(part) }
}
