import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { examples } from '../installation'
import { preferredLocales } from '../messages'

const EXAMPLE = 'dicey'
const KOISHI_CONFIG = /^koishi(\.config)?\.(ya?ml|json|js)$/

/** Keeps Node and npm from taking the folder for part of a project above it. */
const MANIFEST = { name: 'agentdir-bot', private: true }

/** A `~` switches a plugin off. What follows the colon is the console's id for the entry. */
const FIRST_CONFIG = `\
prefix:
  - /
  - ''
i18n:
  locales:
    - ${preferredLocales[0]}
    - ${preferredLocales[1]}
plugins:
  agentdir:agents:
    root: agents
    bindings:
      - agent: ${EXAMPLE}
        platform:
          - sandbox
  agentdir-host:host: {}
  agentdir-console:page: {}
  group:adapters:
    ~adapter-onebot:onebot: {}
    ~adapter-discord:discord: {}
    ~adapter-qq:qq: {}
  group:system:
    server:server:
      host: 127.0.0.1
      port: 5140
    database-sqlite:database:
      path: data/koishi.db
    http:http: {}
    proxy-agent:proxy: {}
    console:console: {}
    auth:auth: {}
    config:config: {}
    help:help: {}
    logger:logger: {}
    sandbox:sandbox: {}
`

/** Whether there is a folder with a Koishi configuration. */
export function isBotFolder(folder: string): boolean {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ?? false
  return isFolder && readdirSync(folder).some((name) => KOISHI_CONFIG.test(name))
}

/** Adds what a bot's folder lacks, and changes nothing that is there. */
export async function fillFolder(folder: string): Promise<void> {
  mkdirSync(join(folder, 'data'), { recursive: true })
  const present = readdirSync(folder)
  if (!present.includes('package.json')) {
    writeFileSync(join(folder, 'package.json'), `${JSON.stringify(MANIFEST, null, 2)}\n`)
  }
  // Only a first use brings the example, so that deleting it lasts.
  if (present.some((name) => KOISHI_CONFIG.test(name))) return

  const example = join(folder, 'agents', EXAMPLE)
  if (!existsSync(example)) await cp(join(examples, EXAMPLE), example, { recursive: true })
  writeFileSync(join(folder, 'koishi.yml'), FIRST_CONFIG)
}
