import assert from 'node:assert/strict'
import fs, { promises, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mock } from 'node:test'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder } from '../../../tests/support/files'
import { renameWhenFree, replaceFile, replaceFileSync, unlessMissing } from '../src'

/** Makes the next rename of each kind fail as it does on Windows while a file is open. */
function refuseOnceOn(platform: NodeJS.Platform) {
  const real = process.platform
  Object.defineProperty(process, 'platform', { value: platform })
  const refusal = Object.assign(new Error(), { code: 'EPERM' })
  const rename = mock.method(promises, 'rename').mock
  const renameSync = mock.method(fs, 'renameSync').mock
  rename.mockImplementationOnce(() => Promise.reject(refusal))
  renameSync.mockImplementationOnce(() => {
    throw refusal
  })
  afterTest(() => {
    Object.defineProperty(process, 'platform', { value: real })
    rename.restore()
    renameSync.restore()
  })
}

describe('a refused rename', () => {
  it('is tried again on Windows', async () => {
    const folder = tempFolder({ draft: 'new', file: 'old' })
    refuseOnceOn('win32')
    await renameWhenFree(join(folder, 'draft'), join(folder, 'file'))
    assert.equal(readFileSync(join(folder, 'file'), 'utf8'), 'new')
    replaceFileSync(join(folder, 'file'), 'newer')
    assert.equal(readFileSync(join(folder, 'file'), 'utf8'), 'newer')
  })

  it('is an error elsewhere', async () => {
    const folder = tempFolder({ draft: 'new' })
    refuseOnceOn('linux')
    const renaming = renameWhenFree(join(folder, 'draft'), join(folder, 'file'))
    await assert.rejects(renaming, { code: 'EPERM' })
    assert.throws(() => replaceFileSync(join(folder, 'file'), 'new'), { code: 'EPERM' })
  })
})

describe('replacing a file', () => {
  it('makes its folders, and leaves no draft, even after a failure', async () => {
    const folder = tempFolder({ 'taken/file': '' })
    await replaceFile(join(folder, 'new/a'), 'one')
    replaceFileSync(join(folder, 'new/b'), 'two')
    await assert.rejects(replaceFile(join(folder, 'taken'), 'three'))
    const read = (name: string) => readFileSync(join(folder, 'new', name), 'utf8')
    assert.deepEqual(readdirSync(join(folder, 'new')).sort().map(read), ['one', 'two'])
    assert.deepEqual(readdirSync(folder).sort(), ['new', 'taken'])
  })
})

describe('reading what may be missing', () => {
  it('gives nothing for a missing file, and passes other failures on', async () => {
    const folder = tempFolder()
    assert.equal(await unlessMissing(promises.readFile(join(folder, 'none'))), undefined)
    await assert.rejects(unlessMissing(promises.readFile(folder)), { code: 'EISDIR' })
    assert.equal(await unlessMissing(promises.readFile(folder), 'EISDIR'), undefined)
  })
})
