// Builds everything, if anything has changed. Given folders of packages/ or external/, it builds
// only their JavaScript.
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { bundleClient } from './build/client.mjs'
import { bundleJavaScript } from './build/javascript.mjs'
import { unlessBuilt } from './build/stamp.mjs'
import { assertHoisted, EXTERNAL } from './build/workspace.mjs'

const IMPORTABLE = ['host-api', 'directory', 'sandbox', 'host', 'core', 'console', ...EXTERNAL]
const DECLARATIONS = new URL('./build/declarations.mjs', import.meta.url)

async function buildEverything() {
  await assertHoisted(IMPORTABLE)
  await Promise.all([...IMPORTABLE, 'cli'].map(bundleJavaScript))
  // These are the two slow parts, and each keeps its thread busy.
  const declarations = new Worker(DECLARATIONS, { workerData: IMPORTABLE })
  await Promise.all([once(declarations, 'exit'), bundleClient('console')])
}

const requested = process.argv.slice(2)
try {
  if (requested.length > 0) await Promise.all(requested.map(bundleJavaScript))
  else await unlessBuilt(buildEverything)
  if (requested.includes('console')) await bundleClient('console')
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
