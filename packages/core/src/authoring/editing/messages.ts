import { refusalsIn } from '../../kernel/locales'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

/** Why a file was not read or changed, or code not tried. */
export const refusal = refusalsIn({ enUS, zhCN })

const REASONS: Record<string, string> = {
  ENOENT: 'missing',
  EEXIST: 'exists',
  ENOTDIR: 'under-file',
  ENAMETOOLONG: 'too-long',
  EACCES: 'denied',
  EPERM: 'denied',
  EROFS: 'denied',
  ENOSPC: 'full',
}

/** Puts a failure of the file system in the operator's words. */
export async function explaining<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error && 'code' in error)) throw error
    const reason = String(error.code)
    throw refusal(REASONS[reason] ?? 'failed', { path, reason })
  }
}
