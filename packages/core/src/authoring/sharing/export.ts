import { requestsOf, variablesOf } from '../../kernel/grants/requests'
import { readFolder } from './bundle'
import { SharingError } from './messages'
import { findSecrets } from './secrets'
import { validate } from './validate'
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
