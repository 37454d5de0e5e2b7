import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describeAcl } from './acl'
import { describeApp } from './app'
import { describeCommandLine, describeSettings, readPackages } from './packages'

/** Facts by the name of their file. Each is a line that stands alone, so their order says nothing. */
export type Surface = Record<string, string[]>

const FOLDER = join(__dirname, 'snapshot')
/** A longer list of choices gets a line for each, so that two additions to it merge. */
const MAX_CHOICES_IN_LINE = 12

export async function readBuild() {
  const { packages, guest } = await readPackages()
  const surface: Surface = {
    ...Object.fromEntries(packages.map(({ id, lines }) => [`typings-${id}`, lines])),
    'typings-scripts': guest,
    exports: packages.flatMap(({ name, exported }) => exported.map((key) => `${name} ${key}`)),
    settings: describeSettings(),
    'command-line': describeCommandLine(),
    acl: await describeAcl(),
    ...(await describeApp()),
  }
  return { surface, packages }
}

export function readSnapshot(): Surface {
  const linesIn = (file: string) =>
    readFileSync(join(FOLDER, file), 'utf8').split(/\r?\n/).filter(Boolean)
  return Object.fromEntries(
    readdirSync(FOLDER).map((file) => [basename(file, '.txt'), unfold(linesIn(file))]),
  )
}

export function writeSnapshot(surface: Surface) {
  for (const [name, lines] of Object.entries(surface)) {
    writeFileSync(join(FOLDER, `${name}.txt`), fold(lines).join('\n') + '\n')
  }
}

/** Writes a long list of choices once. Others that have the very same list refer to it. */
export function fold(lines: string[]) {
  const owners = new Map<string, string>()
  const folded = [...new Set(lines)].sort().flatMap((line) => {
    const { subject, choices } = choicesIn(line)
    if (choices.length <= MAX_CHOICES_IN_LINE) return line
    const owner = owners.get(choices.join())
    if (owner) return `${subject}: (choices of ${owner})`
    owners.set(choices.join(), subject)
    return factsIn(line)
  })
  return folded.sort()
}

/** Gives each subject its own choices back, so that it cannot lose one unseen. */
export function unfold(lines: string[]) {
  return lines.flatMap((line) => {
    const [, subject, owner] = /^(\S+): \(choices of (\S+)\)$/.exec(line) ?? []
    if (!owner) return line
    const owned = lines.filter((other) => other.startsWith(`${owner}: "`))
    return owned.map((other) => subject + other.slice(owner.length))
  })
}

function choicesIn(line: string) {
  const [, subject, choices] = /^(\S+): ("[^"]*"(?: \| "[^"]*")+)$/.exec(line) ?? []
  return { subject, choices: choices?.split(' | ') ?? [] }
}

/** `mode: "a" | "b"` states two facts, so that a further choice is an addition. */
function factsIn(line: string) {
  const { subject, choices } = choicesIn(line)
  return choices.length > 0 ? choices.map((choice) => `${subject}: ${choice}`) : [line]
}

function onlyIn(one: Surface, other: Surface) {
  return Object.entries(one).flatMap(([name, lines]) => {
    const known = new Set(other[name]?.flatMap(factsIn))
    return [...new Set(lines.flatMap(factsIn))]
      .filter((fact) => !known.has(fact))
      .map((fact) => `${name}.txt: ${fact}`)
  })
}

/** What to say of lines that the build has lost, and of those that it has gained, if there are any. */
export function compare(snapshot: Surface, build: Surface) {
  const lost = onlyIn(snapshot, build).map((line) => `- ${line}`)
  const gained = onlyIn(build, snapshot).map((line) => `+ ${line}`)
  const broken = [
    'The public surface has lost or changed the lines marked "-":',
    ...lost,
    ...gained,
    'Bring them back. If no user can be hurt, as by a new optional parameter, delete them from',
    'tests/surface/snapshot/ by hand, run `npm run surface:update`, and say why in the commit.',
  ]
  const outdated = ['The public surface has grown:', ...gained, 'Run `npm run surface:update`.']
  return {
    broken: lost.length > 0 ? broken.join('\n') : undefined,
    outdated: gained.length > 0 ? outdated.join('\n') : undefined,
  }
}
