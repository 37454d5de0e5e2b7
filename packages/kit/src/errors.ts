export function messageOf(error: unknown): string {
  // Adapters and Node's sockets throw these with no message of their own.
  if (error instanceof AggregateError && !error.message) {
    return error.errors.map(messageOf).join('; ') || error.name
  }
  return error instanceof Error ? error.message : String(error)
}

/** Whether an error, such as a file system call's, has one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

/** SQLite gives these words and no code. */
const SQLITE_DISK_FAULT = /disk is full|disk I\/O error|readonly database|unable to open database/

/** Whether an error, or its cause, comes from a disk that is full, read-only or failing. */
export function isDiskFault(error: unknown): boolean {
  if (!(error instanceof Error)) return false
  return (
    hasCode(error, 'ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EPERM', 'EIO') ||
    SQLITE_DISK_FAULT.test(error.message) ||
    isDiskFault(error.cause)
  )
}

/** A fault of the disk that comes back sooner than this is still the same one. */
const SAME_FAULT_MS = 10 * 60_000

/** Lets a log tell of a full disk once for each kind of work, and not for each message. */
export class DiskFaults {
  private readonly lastAt = new Map<string, number>()

  /** Notes an error, and says whether it only continues an earlier fault of the disk. */
  isRepeat(work: string, error: unknown): boolean {
    if (!isDiskFault(error)) return false
    const last = this.lastAt.get(work) ?? -Infinity
    this.lastAt.set(work, performance.now())
    return performance.now() - last < SAME_FAULT_MS
  }
}
