import assert from 'node:assert/strict'
import { promises, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mock } from 'node:test'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder } from '../../../tests/support/files'
import { renameWhenFree } from '../src'

/** Makes the next rename fail as it does on Windows while a file is open. */
function refuseOnceOn(platform: NodeJS.Platform) {
  const real = process.platform
  Object.defineProperty(process, 'platform', { value: platform })
  const rename = mock.method(promises, 'rename').mock
  rename.mockImplementationOnce(() => Promise.reject(Object.assign(new Error(), { code: 'EPERM' })))
  afterTest(() => {
    Object.defineProperty(process, 'platform', { value: real })
    rename.restore()
  })
}

describe('a refused rename', () => {
  it('is tried again on Windows', async () => {
    const folder = tempFolder({ draft: 'new', file: 'old' })
    refuseOnceOn('win32')
    await renameWhenFree(join(folder, 'draft'), join(folder, 'file'))
    assert.equal(readFileSync(join(folder, 'file'), 'utf8'), 'new')
  })

  it('is an error elsewhere', async () => {
    const folder = tempFolder({ draft: 'new' })
    refuseOnceOn('linux')
    const renaming = renameWhenFree(join(folder, 'draft'), join(folder, 'file'))
    await assert.rejects(renaming, { code: 'EPERM' })
  })
})
