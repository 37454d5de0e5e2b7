import { decodeText, type FolderFile } from '@agentdir/directory'
import { holdsKey, Secrets } from '@agentdir/kit'

/** A shorter value of a variable, such as `true` or a port, would be found everywhere. */
const MIN_SECRET_LENGTH = 12

const SETTINGS_FILE = /\.acl(\.txt)?$|^tools\/[^/]*\.md(\.txt)?$/i
const NAME = '(authorization|token|secret|password|passwd|key|cookie)'

/** Read as text, so that comments and blocks that the loader ignores count too. */
const IN_SETTINGS = [
  `${NAME}["']?\\s*[=:]\\s*["'][^"']`, // api_key = "…"
  `^\\s*[\\w-]*${NAME}\\s*[=:]\\s*(?!env\\()\\w`, // API_KEY: …
  `${NAME}=(?!env\\()\\w`, // ?key=… and --token=…
  `--[\\w-]{0,40}${NAME}",\\s*"`, // "--token", "…"
  '://[^\\s/:@]*:[^\\s/@]+@', // https://user:password@host
].map((pattern) => new RegExp(pattern, 'i'))

const ASSIGNED_KEY =
  /(api[_-]?key|token|secret|password)["']?\s*[=:]\s*["'](?=[\w.-]{0,40}\d)[\w.-]{16}/i

/** Each `file:line` that holds one of `values`, or what looks like a key or a password. */
export function findSecrets(files: FolderFile[], values: string[]): string[] {
  const known = new Secrets(values, MIN_SECRET_LENGTH)
  return files.flatMap(({ path, bytes }) => {
    const patterns = SETTINGS_FILE.test(path) ? [...IN_SETTINGS, ASSIGNED_KEY] : [ASSIGNED_KEY]
    const holdsSecret = (line: string): boolean =>
      known.appearIn(line) || holdsKey(line) || patterns.some((pattern) => pattern.test(line))
    const lines = decodeText(bytes)?.split('\n') ?? []
    return lines.flatMap((line, index) => (holdsSecret(line) ? `${path}:${index + 1}` : []))
  })
}
