import { folderOf } from './workspace.mjs'

/** Writes the console page to the package's dist folder. */
export async function bundleClient(name) {
  const { build } = await import('@koishijs/client/lib')
  await build(folderOf(name), { logLevel: 'warn' })
}
