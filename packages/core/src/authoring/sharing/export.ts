import { decodeText, type FolderFile } from '@agentdir/directory'
import { holdsKey, Secrets } from '@agentdir/kit'
import { requestsOf, variablesOf } from '../../kernel/grants/requests'
import { readFolder, validate } from './bundle'
import { SharingError } from './messages'
import { writeZip } from './zip'

/** Keys, what a running program writes, editors' copies of the settings, and earlier exports. */
const NOT_SHARED = new RegExp(
  [
    /\.(env|pem|key|p12|pfx)$|(^|\/)id_(rsa|ecdsa|ed25519)$|^koishi\.yml$/,
    /\.(log|(db|sqlite3?)(-\w+)?)$|^memory\.jsonl?$|^(workspace|data\/agentdir[^/]*)$/,
    /(\.bak|\.orig|~)$|\.acl\.(?!txt$)[^/]*$/,
    /^[^/]*\.zip$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)

export interface Exported {
  name: string
  zip: Uint8Array
  /** The paths in the zip, below its one folder. */
  files: string[]
  leftOut: string[]
  /** The environment variables that whoever installs it has to set. */
  variables: string[]
}

/**
 * Packs an agent's folder for others. Rejects with a SharingError if a file holds a secret: what
 * looks like one, the value of one of its variables, or one of `secrets`.
 */
export async function exportAgent(folder: string, secrets: string[] = []): Promise<Exported> {
  const { agent } = await validate(folder)
  const { files, leftOut } = await readFolder(agent.path, NOT_SHARED)
  const variables = [...new Set(requestsOf(agent).flatMap(variablesOf))]

  const values = [...variables, 'OPENAI_API_KEY'].flatMap((name) => process.env[name] ?? [])
  const places = findSecrets(files, [...values, ...secrets])
  if (places.length > 0) throw new SharingError('secrets', { places: places.join(', ') })

  const paths = files.map(({ path }) => path).sort()
  return { name: agent.name, zip: writeZip(agent.name, files), files: paths, leftOut, variables }
}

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
function findSecrets(files: FolderFile[], values: string[]): string[] {
  const known = new Secrets(values, MIN_SECRET_LENGTH)
  return files.flatMap(({ path, bytes }) => {
    const patterns = SETTINGS_FILE.test(path) ? [...IN_SETTINGS, ASSIGNED_KEY] : [ASSIGNED_KEY]
    const holdsSecret = (line: string): boolean =>
      known.appearIn(line) || holdsKey(line) || patterns.some((pattern) => pattern.test(line))
    const lines = decodeText(bytes)?.split('\n') ?? []
    return lines.flatMap((line, index) => (holdsSecret(line) ? `${path}:${index + 1}` : []))
  })
}
