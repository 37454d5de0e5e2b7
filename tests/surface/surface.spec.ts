import assert from 'node:assert/strict'
import { join } from 'node:path'
import { tempFolder } from '../support/files'
import { compare, fold, readBuild, readSnapshot, unfold } from './snapshot'
import { compile, describeTypings, valuesOf } from './typings'

describe('the public surface', () => {
  let build: Awaited<ReturnType<typeof readBuild>>

  before(async function () {
    this.timeout('3m')
    build = await readBuild()
  })

  it('has all that the snapshot promises', () => {
    const { broken } = compare(readSnapshot(), build.surface)
    assert.ok(!broken, broken)
  })

  it('has nothing that the snapshot lacks', () => {
    const { outdated } = compare(readSnapshot(), build.surface)
    assert.ok(!outdated, outdated)
  })

  it('has the same values in its typings as at run time', () => {
    for (const { name, promised, exported } of build.packages) {
      assert.deepEqual({ [name]: promised.toSorted() }, { [name]: exported.toSorted() })
    }
  })
})

describe('the snapshot of typings', () => {
  const RELEASED = `
    interface Options { limit?: number; mode: 'a' | 'b' }
    declare class Engine { run(): void }
    declare class Api { private engine; constructor(engine: Engine); read(options: Options): string }
    export type { Api }`

  const VERSIONS = {
    released: RELEASED,
    rewritten: `
      type Mode = 'b' | 'a'
      /** Reads. */
      interface Api { read: (query: Query) => string }
      interface Paging { limit?: number }
      type Query = { mode: Mode } & Paging
      export type { Api }`,
    added: RELEASED.replace('limit?', 'offset?: number; limit?').replace("'b'", "'b' | 'c'"),
    narrowed: RELEASED.replace("'a' | 'b'", "'a'"),
    required: RELEASED.replace('limit?', 'limit'),
    hidden: RELEASED.replace('read(', 'private read('),
  }
  let differenceTo: (version: keyof typeof VERSIONS) => ReturnType<typeof compare>

  before(() => {
    const files = Object.entries(VERSIONS).map(([name, text]) => [`${name}.d.ts`, text])
    const folder = tempFolder(Object.fromEntries(files))
    const typingsAt = compile(files.map(([file]) => join(folder, file)))
    function surfaceOf(version: string) {
      const typings = typingsAt(join(folder, `${version}.d.ts`))
      return { api: describeTypings(typings, valuesOf(typings)) }
    }
    differenceTo = (version) => compare(surfaceOf('released'), surfaceOf(version))
  })

  it('is the same after a rewrite that no program can see', () => {
    assert.deepEqual(differenceTo('rewritten'), { broken: undefined, outdated: undefined })
  })

  it('asks for an update after an addition', () => {
    const { broken, outdated } = differenceTo('added')
    assert.equal(broken, undefined)
    assert.match(outdated, /^\+ api.txt: Api.read\(1\).offset\?: number$/m)
    assert.match(outdated, /^\+ api.txt: Api.read\(1\).mode: "c"$/m)
  })

  it('writes a long list of choices once, and still guards each use of it', () => {
    const codes = [...'abcdefghijklmnopqrst'].map((code) => `"${code}"`)
    const api = (second: string[]) => [`A: ${codes.join(' | ')}`, `B: ${second.join(' | ')}`]
    const written = fold(api(codes))
    assert.deepEqual(written, [...codes.map((code) => `A: ${code}`), 'B: (choices of A)'])

    const against = (second: string[]) => compare({ api: unfold(written) }, { api: api(second) })
    assert.deepEqual(against(codes), { broken: undefined, outdated: undefined })
    assert.match(against(codes.slice(1)).broken, /^- api.txt: B: "a"$/m)
  })

  it('names what is changed or gone', () => {
    assert.match(differenceTo('narrowed').broken, /^- api.txt: Api.read\(1\).mode: "b"$/m)
    assert.match(differenceTo('required').broken, /^- api.txt: Api.read\(1\).limit\?: number$/m)
    assert.match(differenceTo('hidden').broken, /^- api.txt: Api.read: /m)
  })
})
