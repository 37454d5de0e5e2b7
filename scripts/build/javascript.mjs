import { cp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { build } from 'esbuild'
import yaml from 'js-yaml'
import { assertListed, folderOf, OWN_SCOPE } from './workspace.mjs'

const SANDBOX_WORKER = join(folderOf('sandbox'), 'src/worker/index.ts')

/** Threads and processes start from a file beside the bundle that starts them. */
const EXTRA_ENTRIES = {
  sandbox: { 'sandbox-worker': SANDBOX_WORKER },
  core: {
    'sandbox-worker': SANDBOX_WORKER,
    'draw-reply': join(folderOf('core'), 'src/features/long-replies/drawing/main.ts'),
    'read-feed': join(folderOf('core'), 'src/features/feeds/reading/main.ts'),
    'read-document': join(folderOf('core'), 'src/features/reader/main.ts'),
  },
  studio: { 'studio-worker': join(folderOf('studio'), 'src/worker.ts') },
  cli: {
    'bot-process': join(folderOf('cli'), 'src/bot-process.ts'),
    'check-database': join(folderOf('cli'), 'src/bot/check-database.ts'),
  },
}

/** Tables that Chinese PDFs need: 1 MB of a package that has 37, and so is not installed for users. */
const CMAPS = new URL('cmaps', import.meta.resolve('pdfjs-dist/package.json'))

const loadYaml = {
  name: 'yaml',
  setup(builder) {
    builder.onLoad({ filter: /\.yml$/ }, async ({ path }) => ({
      contents: JSON.stringify(yaml.load(await readFile(path, 'utf8'))),
      loader: 'json',
    }))
  },
}

/** `import code from './guest.js?text'` gives the file as a string. */
const loadText = {
  name: 'text',
  setup(builder) {
    builder.onLoad({ filter: /\.(js|d\.ts)$/ }, async ({ path, suffix }) => {
      if (suffix !== '?text') return undefined
      return { contents: await readFile(path, 'utf8'), loader: 'text' }
    })
  },
}

/** Only `@agentdir/*` is bundled: QuickJS, for one, breaks when it is. */
const keepOthersExternal = {
  name: 'externals',
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path, kind, importer }) => {
      if (kind === 'entry-point' || path.startsWith(OWN_SCOPE)) return undefined
      // A package does not load a library for a part of the kit that it never calls.
      return { path, external: true, sideEffects: !importer.startsWith(folderOf('kit')) }
    })
  },
}

/**
 * V8 keeps a bundle's text, at two bytes a character if a single one is beyond Latin-1. esbuild
 * escapes those in strings, but not in comments and patterns, where an escape means the same.
 */
async function escapeWideCharacters(file) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  await writeFile(file, (await readFile(file, 'utf8')).replace(/[\u0080-\uffff]/g, escape))
}

/** Writes a package's CommonJS bundles to its lib folder. */
export async function bundleJavaScript(name) {
  const folder = folderOf(name)
  const { metafile } = await build({
    entryPoints: { index: join(folder, 'src/index.ts'), ...EXTRA_ENTRIES[name] },
    outdir: join(folder, 'lib'),
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    sourcemap: true,
    metafile: true,
    conditions: ['@agentdir/source'],
    plugins: [loadYaml, loadText, keepOthersExternal],
  })
  const bundles = Object.keys(metafile.outputs).filter((file) => file.endsWith('.js'))
  await Promise.all(bundles.map(escapeWideCharacters))
  if (name === 'core') await cp(CMAPS, join(folder, 'lib/cmaps'), { recursive: true })

  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports)
  const required = imports.filter(({ external }) => external).map(({ path }) => path)
  await assertListed(name, required)
}
