// Checks the built directory package against skills and ACL files that people really wrote.
// Usage: node .ci/check-corpus.cjs CORPUS, where CORPUS holds skills/ and acl/.
const assert = require('node:assert/strict')
const fs = require('node:fs')
const { tmpdir } = require('node:os')
const { basename, dirname, join, relative } = require('node:path')
const { loadDirectory, parseAcl } = require('@agentdir/directory')
const yaml = require('js-yaml')

/** Loads an agent whose only skill is `file`, copied to skills/<path>. */
async function loadSkill(file, path) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'agentdir-corpus-'))
  try {
    fs.writeFileSync(join(folder, 'instructions.md'), 'Be helpful.')
    fs.cpSync(file, join(folder, 'skills', path))
    const { agent, diagnostics } = await loadDirectory(folder)
    return { skill: agent.skills[0], diagnostics }
  } finally {
    fs.rmSync(folder, { recursive: true })
  }
}

/** Reads a skill without the package: by strict YAML, or else by its two lines as typed. */
function expectedSkill(text, folderName) {
  const [, header, body] = /^---\n(.*?)\n--- *\n(.*)$/s.exec(text) ?? []
  if (header === undefined) {
    const description = text.trim().split('\n')[0].replace(/^#+ /, '')
    return { name: folderName, description, body: text.trim(), listed: true, repaired: false }
  }

  const common = { body: body.trim(), listed: !/^disable-model-invocation: true/m.test(header) }
  try {
    const { name, description } = yaml.load(header)
    return { ...common, name, description: description.trim(), repaired: false }
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error
    const typed = (key) => new RegExp(`^${key}: (.*)$`, 'm').exec(header)[1].trim()
    const description = typed('description').replace(/^"(.*)"$/, '$1')
    return { ...common, name: typed('name'), description, repaired: true }
  }
}

async function checkSkill(file) {
  const folderName = basename(dirname(file))
  const { skill, diagnostics } = await loadSkill(file, join(folderName, basename(file)))
  const { name, description, body, listed } = skill
  const repaired = diagnostics.some(({ code }) => code.startsWith('front-matter.'))

  assert.deepEqual(
    { name, description, body, listed, repaired },
    expectedSkill(readClean(file), folderName),
  )
  for (const { severity, line } of diagnostics) assert.ok(severity === 'warning' && line >= 1)
}

/** Every name and value in the text, in order, found without regard to the grammar. */
function atomsOfText(text) {
  const pattern = /"((?:[^"\\]|\\.)*)"|(?:#|\/\/).*|(-?\d[\d.]*(?:e[+-]?\d+)?)|(\w+)|([[\]{}()])/g
  const escapes = { n: '\n', r: '\r', t: '\t' }
  const unescape = (string) => string.replace(/\\([nrt"\\])/g, (_, c) => escapes[c] ?? c)
  return [...text.matchAll(pattern)].flatMap(([, string, number, word, bracket]) => {
    if (string !== undefined) return unescape(string)
    if (number !== undefined) return Number(number)
    if (['true', 'false', 'null'].includes(word)) return [JSON.parse(word)]
    return word ?? bracket ?? []
  })
}

function atomsOfBody({ attributes, blocks = [] }) {
  const items = [...attributes, ...blocks].sort((a, b) => a.line - b.line || a.column - b.column)
  return items.flatMap((item) =>
    item.labels
      ? [item.name, ...item.labels, '{', ...atomsOfBody(item), '}']
      : [item.name, ...atomsOfValue(item.value)],
  )
}

function atomsOfValue(value) {
  if (value?.kind === 'list') return ['[', ...value.items.flatMap(atomsOfValue), ']']
  if (value?.kind === 'object') return ['{', ...atomsOfBody(value), '}']
  if (value?.kind === 'call') return [value.name, '(', ...value.args.flatMap(atomsOfValue), ')']
  return [value]
}

/** The tree holds all that the file does, in the same order and nesting. */
function checkAcl(file) {
  const atoms = atomsOfBody(parseAcl(fs.readFileSync(file, 'utf8')))
  assert.ok(atoms.length > 0)
  assert.deepEqual(atoms, atomsOfText(readClean(file)))
}

function readClean(file) {
  return new TextDecoder().decode(fs.readFileSync(file)).replaceAll('\r\n', '\n')
}

async function main(corpus) {
  assert.ok(corpus, 'usage: node .ci/check-corpus.cjs CORPUS')
  const checks = { skills: checkSkill, acl: checkAcl }
  for (const [part, check] of Object.entries(checks)) {
    const files = fs
      .readdirSync(join(corpus, part), { recursive: true })
      .map((path) => join(corpus, part, path))
      .filter((path) => fs.statSync(path).isFile())
    assert.ok(files.length > 0, `${part}/ is empty`)

    let right = 0
    for (const file of files) {
      try {
        await check(file)
        right++
      } catch (error) {
        console.error(`${relative(corpus, file)}: ${error.message}`)
        process.exitCode = 1
      }
    }
    console.log(`${part}: ${right} of ${files.length} files give the right result`)
  }
}

main(process.argv[2])
