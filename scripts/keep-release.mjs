// Has a built checkout, by default this one, write a bot's folder into tests/releases/<its version>.
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const build = resolve(process.argv[2] ?? root)
const { version, bin } = JSON.parse(fs.readFileSync(join(build, 'package.json'), 'utf8'))
const target = join(root, 'tests/releases', version)
if (fs.existsSync(target)) {
  console.error(`${target} exists, and a release's folder is never written again.`)
  process.exit(1)
}

// Beside that build's node_modules, the writer imports its plugins and its Koishi, and not ours.
const stage = fs.mkdtempSync(join(tmpdir(), 'agentdir-release-'))
try {
  for (const path of ['support', 'releases']) {
    fs.cpSync(join(root, 'tests', path), join(stage, path), { recursive: true })
  }
  fs.symlinkSync(join(build, 'node_modules'), join(stage, 'node_modules'), 'junction')
  const args = ['--require', 'tsx/cjs', 'releases/write.ts', join(build, bin), target]
  execFileSync(process.execPath, args, { cwd: stage, stdio: 'inherit' })
} finally {
  fs.rmSync(stage, { recursive: true })
}
