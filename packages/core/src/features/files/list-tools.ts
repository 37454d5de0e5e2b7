import { objectSchema, type Tool } from '../../kernel/gate/tool'
import { pageOf, type Paging, PAGING_SCHEMA } from './paging'
import { normalizePath, relativeTo, WORKSPACE_FOLDER } from '../../kernel/files/paths'
import { filterByGlob, MAX_PATTERN_CHARS } from './patterns'
import { listFiles } from '../../kernel/files/tree'

export const glob: Tool<Paging & { pattern: string; path: string }> = {
  name: 'glob',
  schema: objectSchema(
    {
      pattern: { type: 'string', maxLength: MAX_PATTERN_CHARS },
      path: { type: 'string', default: '.' },
      // A3S scripts may pass it. Results are always sorted by path, which satisfies both.
      sort: { enum: ['backend', 'path'] },
      ...PAGING_SCHEMA,
    },
    ['pattern'],
  ),

  async run(input, context) {
    const folder = normalizePath(context.turn.agent, input.path)
    const paths = (await listFiles(context.turn, folder)).map((file) => file.path)
    const found = await filterByGlob(context, input.pattern, paths, (path) =>
      relativeTo(folder, path),
    )
    return pageOf(found, input, 'No files match.')
  },
}

export const ls: Tool<Paging & { path: string }> = {
  name: 'ls',
  schema: objectSchema({ path: { type: 'string', default: '.' }, ...PAGING_SCHEMA }),

  async run(input, { turn }) {
    const folder = normalizePath(turn.agent, input.path)
    const folders = new Set(folder === '' ? [WORKSPACE_FOLDER] : [])
    const files: string[] = []
    for (const { path, size } of await listFiles(turn, folder)) {
      const [name, ...deeper] = relativeTo(folder, path).split('/')
      if (deeper.length > 0) folders.add(`${name}/`)
      else files.push(`${name} (${size} bytes)`)
    }
    return pageOf([...[...folders].sort(), ...files], input, 'The folder is empty.')
  },
}
