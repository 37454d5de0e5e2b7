import { folderOf } from './workspace.mjs'

/** Writes the console page to the package's dist folder. */
export async function bundleClient(name) {
  // Koishi's builder loads Vite as CommonJS, which is not ours to change. This is Vite's own switch.
  process.env.VITE_CJS_IGNORE_WARNING = 'true'
  const { build } = await import('@koishijs/client/lib')
  await build(folderOf(name), { logLevel: 'warn' })
}
