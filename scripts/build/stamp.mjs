import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { root } from './workspace.mjs'

const STAMP = join(root, 'node_modules/.cache/agentdir/build-stamp')
const FOLDERS = ['packages', 'external', 'scripts', 'types']
const FILES = ['package.json', 'tsconfig.json', 'yarn.lock']
const NOT_BUILT_FROM = ['node_modules', 'tests']

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.isFile()) return [path]
    return entry.isDirectory() && !NOT_BUILT_FROM.includes(entry.name) ? filesIn(path) : []
  })
}

const isOutput = (file) => ['lib', 'dist'].includes(relative(root, file).split(sep)[2])

/** A hash of the names and contents of those files of the workspace that `matches` picks. */
function digest(matches) {
  const files = [
    ...FILES.map((name) => join(root, name)),
    ...FOLDERS.flatMap((name) => filesIn(join(root, name))),
  ]
  const hash = createHash('sha256')
  for (const file of files.filter(matches).sort()) {
    hash.update(`\0${relative(root, file)}\0`).update(readFileSync(file))
  }
  return hash.digest('hex')
}

/** Runs `build`, unless the sources and the built files are just as its last run left them. */
export async function unlessBuilt(build) {
  // Read first, so that an edit made during the build is not taken as built.
  const sources = digest((file) => !isOutput(file))
  const stamp = () => `${sources} ${digest(isOutput)}`
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === stamp()) return
  await build()
  mkdirSync(dirname(STAMP), { recursive: true })
  writeFileSync(STAMP, stamp())
}
