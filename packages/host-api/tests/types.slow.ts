import assert from 'node:assert/strict'
import { join } from 'node:path'
import ts from 'typescript'
import { OPTIONS } from '../../../tests/docs/typescript'

// TypeScript infers differently without `strict`, which Koishi's template leaves off.
for (const strict of [true, false]) {
  describe(`the types of the host API, with strict ${strict ? 'on' : 'off'}`, () => {
    const pathOf = (name: string) => join(__dirname, 'fixtures', name)
    const options = { ...OPTIONS, strict, customConditions: ['@agentdir/source'] }
    const host = ts.createCompilerHost(options)
    let program: ts.Program
    before(() => {
      program = ts.createProgram(['mixed.ts', 'released.ts'].map(pathOf), options, host)
    })

    function assertCompiles(name: string) {
      const file = program.getSourceFile(pathOf(name))
      assert.ok(file)
      assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program, file), host), '')
    }

    it('give plugins that YesImBot’s own types accept', () => {
      assertCompiles('yesimbot.ts')
      assertCompiles('mixed.ts')
    })

    it('accept the plugins that version 0.1.0 accepted', () => assertCompiles('released.ts'))
  })
}
