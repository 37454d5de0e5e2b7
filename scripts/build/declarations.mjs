// Runs as a worker thread, whose data is the names of the packages.
import { mkdtemp, readdir, readFile, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { isAbsolute, join, relative } from 'node:path'
import { workerData } from 'node:worker_threads'
import { rollup } from 'rollup'
import { dts } from 'rollup-plugin-dts'
import ts from 'typescript'
import { assertListed, folderOf, OWN_SCOPE, root } from './workspace.mjs'

/** One compiler run for the whole workspace. Finding type errors is left to `npm run typecheck`. */
function emitDeclarations(outDir) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile)
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root, {
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    stripInternal: true,
    rootDir: root,
    outDir,
  })
  const host = ts.createCompilerHost(options)
  const program = ts.createProgram(fileNames, options, host)
  const { diagnostics } = program.emit()
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host))
  return program
}

/** rollup-plugin-dts exports a class as a value even where the source exports only its type. */
function keepTypeOnlyExports(program, source) {
  const checker = program.getTypeChecker()
  const values = checker.getTypeOfSymbol(checker.getSymbolAtLocation(program.getSourceFile(source)))
  const isValue = (specifier) => checker.getPropertyOfType(values, specifier.split(' as ').at(-1))
  function split(statement, list) {
    const specifiers = list.split(', ')
    const types = specifiers.filter((specifier) => !isValue(specifier))
    if (types.length === 0) return statement
    return `export { ${specifiers.filter(isValue).join(', ')} };\nexport type { ${types.join(', ')} };`
  }
  return {
    name: 'type-only-exports',
    renderChunk: (code) => code.replace(/^export \{ (.+) \};$/gm, split),
  }
}

/** Files that add to Koishi's types. No import leads to one that exports no public type. */
async function findAugmentations(folder) {
  const found = []
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const file = join(folder, name)
    if (!name.endsWith('.d.ts')) continue
    if (/^declare module ['"]/m.test(await readFile(file, 'utf8'))) found.push(file)
  }
  return found
}

async function bundleOne(name, emitted, program) {
  const emittedFor = (name) => join(emitted, relative(root, folderOf(name)))
  const entryOf = (name) => join(emittedFor(name), 'src/index.d.ts')
  const entry = entryOf(name)
  const augmentations = await findAugmentations(emittedFor(name))
  const workspace = {
    name: 'workspace',
    resolveId(id) {
      if (id.startsWith(OWN_SCOPE)) return entryOf(id.slice(OWN_SCOPE.length))
      if (isAbsolute(id)) return id
      return id.startsWith('.') ? null : { id, external: true }
    },
    async load(id) {
      if (id !== entry) return null
      const others = augmentations.filter((file) => file !== entry)
      const imports = others.map((file) => `import ${JSON.stringify(file)}`)
      return [await readFile(entry, 'utf8'), ...imports].join('\n')
    },
  }

  const bundle = await rollup({
    input: entry,
    plugins: [
      workspace,
      dts({ respectExternal: true }),
      keepTypeOnlyExports(program, join(folderOf(name), 'src/index.ts')),
    ],
    onwarn(warning) {
      // Types may refer to each other in circles; any other warning means broken typings.
      if (warning.code !== 'CIRCULAR_DEPENDENCY') throw new Error(`${name}: ${warning.message}`)
    },
  })
  const { output } = await bundle.write({ file: join(folderOf(name), 'lib/index.d.ts') })
  await bundle.close()

  const { importedFiles } = ts.preProcessFile(output[0].code)
  const imported = importedFiles.map(({ fileName }) => fileName)
  await assertListed(name, imported)
}

/** Writes each package's lib/index.d.ts, with the types of `@agentdir/*` inlined. */
async function bundleDeclarations(names) {
  const emitted = await realpath(await mkdtemp(join(tmpdir(), 'agentdir-types-')))
  try {
    const program = emitDeclarations(emitted)
    for (const name of names) await bundleOne(name, emitted, program)
  } finally {
    await rm(emitted, { recursive: true, force: true })
  }
}

await bundleDeclarations(workerData)
