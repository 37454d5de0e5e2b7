export function messageOf(error: unknown): string {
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
