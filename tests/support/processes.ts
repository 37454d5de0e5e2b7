import { readFileSync } from 'node:fs'

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0)
    // In a container, nothing may ever collect an orphan that has ended.
    return process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch (error) {
    if (['ESRCH', 'ENOENT'].includes(error.code)) return false
    throw error
  }
}
