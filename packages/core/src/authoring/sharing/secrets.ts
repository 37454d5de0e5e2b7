import { decodeText, type FolderFile } from '@agentdir/directory'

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

const ANYWHERE = [
  /\b(sk-|gh[opsu]_|github_pat_|xox[abp]-|AIza)(?=[\w-]{0,40}\d)[\w-]{20}/,
  /(api[_-]?key|token|secret|password)["']?\s*[=:]\s*["'](?=[\w.-]{0,40}\d)[\w.-]{16}/i,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----/,
]

/** Each `file:line` that holds one of `values`, or what looks like a key or a password. */
export function findSecrets(files: FolderFile[], values: string[]): string[] {
  const known = values.filter((value) => value.length >= MIN_SECRET_LENGTH)
  return files.flatMap(({ path, bytes }) => {
    const patterns = SETTINGS_FILE.test(path) ? [...IN_SETTINGS, ...ANYWHERE] : ANYWHERE
    const holdsSecret = (line: string): boolean =>
      known.some((value) => line.includes(value)) || patterns.some((pattern) => pattern.test(line))
    const lines = decodeText(bytes)?.split('\n') ?? []
    return lines.flatMap((line, index) => (holdsSecret(line) ? `${path}:${index + 1}` : []))
  })
}
