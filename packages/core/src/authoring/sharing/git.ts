import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { hasCode, messageOf } from '@agentdir/kit'
import { MAX_BYTES, tooLarge } from './bundle'
import { SharingError } from './messages'

const TIMEOUT_SECONDS = 120
const GIT_URL = /^(https?|ssh|git|file):\/\/|^\w[\w.-]*@[\w.-]+:/i

export function isGitUrl(source: string): boolean {
  return GIT_URL.test(source)
}

/** The default branch as a zip. Nothing is checked out, so it meets the same checks as any zip. */
export async function fetchRepository(url: string): Promise<Buffer> {
  const clone = await mkdtemp(join(tmpdir(), 'agentdir-git-'))
  try {
    await git(['clone', '--quiet', '--bare', '--depth=1', '--', url, clone])
    // Git for Windows would otherwise turn every line end into CRLF.
    const asCommitted = ['-c', 'core.autocrlf=false', '-c', 'core.eol=lf']
    return await git([...asCommitted, `--git-dir=${clone}`, 'archive', '--format=zip', 'HEAD'])
  } catch (error) {
    throw explain(error)
  } finally {
    await rm(clone, { recursive: true, force: true, maxRetries: 3 })
  }
}

async function git(args: string[]): Promise<Buffer> {
  const { stdout } = await promisify(execFile)('git', args, {
    encoding: 'buffer',
    maxBuffer: MAX_BYTES,
    timeout: TIMEOUT_SECONDS * 1000,
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
  })
  return stdout
}

function explain(error: unknown): SharingError {
  if (hasCode(error, 'ENOENT')) return new SharingError('no-git')
  if (hasCode(error, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')) return tooLarge()
  const { killed, stderr = '' } = error as { killed?: boolean; stderr?: Buffer }
  if (killed) return new SharingError('git-slow', { seconds: TIMEOUT_SECONDS })
  const reason = String(stderr).trim() || messageOf(error)
  // The URL may hold a token.
  return new SharingError('git-failed', { reason: reason.replace(/\/\/[^\s/]*@/g, '//') })
}
