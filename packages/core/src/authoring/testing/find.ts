import { readdir, realpath } from 'node:fs/promises'
import { hasCode } from '@agentdir/kit'
import { isHidden, locateContent } from '../editing/paths'

const TESTS_FOLDER = 'tests'
const TEST_FILE = /\.ya?ml$/i

/**
 * The paths of an agent's tests, sorted. A link that leaves its folder is not looked into. Where it
 * stands for a test, or for all of them, it is listed, so that reading it fails with the reason.
 */
export async function findTests(agentFolder: string): Promise<string[]> {
  const root = await realpath(agentFolder)
  const entered = new Set<string>()

  async function visit(path: string): Promise<string[]> {
    const found: string[] = []
    for (const name of await namesIn(path)) {
      const child = `${path}/${name}`
      found.push(...(TEST_FILE.test(name) ? [child] : await visit(child).catch(ifOutside([]))))
    }
    return found
  }

  async function namesIn(path: string): Promise<string[]> {
    try {
      const location = await locateContent(root, path)
      if (entered.has(location)) return []
      entered.add(location)
      return (await readdir(location)).filter((name) => !isHidden(name))
    } catch (error) {
      if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) return []
      throw error
    }
  }

  return (await visit(TESTS_FOLDER).catch(ifOutside([TESTS_FOLDER]))).sort()
}

/** The loader's diagnostics name every such link. */
function ifOutside(instead: string[]): (error: unknown) => string[] {
  return (error) => {
    if (hasCode(error, 'link-outside')) return instead
    throw error
  }
}
