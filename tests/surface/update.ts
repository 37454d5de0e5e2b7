// Writes additions into the snapshot. After a removal or a change it writes nothing.
import { takeCleanup } from '../support/cleanup'
import { compare, readBuild, readSnapshot, writeSnapshot } from './snapshot'

async function update() {
  const { surface } = await readBuild().finally(() => takeCleanup()())
  const { broken } = compare(readSnapshot(), surface)
  if (!broken) return writeSnapshot(surface)
  console.error(broken)
  process.exitCode = 1
}

void update()
