// Builds everything. Given folders of packages/ or external/, it builds only their JavaScript.
import { bundleClient } from './build/client.mjs'
import { bundleJavaScript } from './build/javascript.mjs'
import { assertHoisted, EXTERNAL } from './build/workspace.mjs'

const IMPORTABLE = ['host-api', 'directory', 'sandbox', 'host', 'core', 'console', ...EXTERNAL]

async function buildEverything() {
  await assertHoisted(IMPORTABLE)
  await Promise.all([...IMPORTABLE, 'cli'].map(bundleJavaScript))
  await bundleClient('console')
  // Loading the compiler takes longer than all the bundling, so the quick form does without.
  const { bundleDeclarations } = await import('./build/declarations.mjs')
  await bundleDeclarations(IMPORTABLE)
}

const requested = process.argv.slice(2)
try {
  if (requested.length > 0) await Promise.all(requested.map(bundleJavaScript))
  else await buildEverything()
  if (requested.includes('console')) await bundleClient('console')
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
