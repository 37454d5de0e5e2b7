import { normalizePath, relativeTo, WORKSPACE_FOLDER } from '../../kernel/files/paths'
import { objectSchema } from '../../kernel/gate/tool'
import { filterByGlob, MAX_PATTERN_CHARS } from './patterns'
import { type FileTool, PAGE_SCHEMA, type PageInput, pageOf } from './tool'

export const glob: FileTool<PageInput & { pattern: string; path: string }> = {
  name: 'glob',
  helper: 'glob(pattern)',
  byDefault: () => true,
  schema: objectSchema(
    {
      pattern: { type: 'string', maxLength: MAX_PATTERN_CHARS },
      path: { type: 'string', default: '.' },
      // A3S scripts may pass it. Results are always sorted by path, which satisfies both.
      sort: { enum: ['backend', 'path'] },
      ...PAGE_SCHEMA,
    },
    ['pattern'],
  ),

  async run(input, { turn, signal }, { files, sandbox }) {
    const context = { turn, signal, files, sandbox }
    const folder = normalizePath(turn.agent, input.path)
    const paths = (await files.list(turn, folder)).map((file) => file.path)
    const found = await filterByGlob(context, input.pattern, paths, (path) =>
      relativeTo(folder, path),
    )
    return pageOf(found, input, 'No files match.')
  },
}

export const ls: FileTool<PageInput & { path: string }> = {
  name: 'ls',
  helper: 'ls(path)',
  byDefault: () => true,
  schema: objectSchema({ path: { type: 'string', default: '.' }, ...PAGE_SCHEMA }),

  async run(input, { turn }, parts) {
    const folder = normalizePath(turn.agent, input.path)
    const folders = new Set(folder === '' ? [WORKSPACE_FOLDER] : [])
    const files: string[] = []
    for (const { path, size } of await parts.files.list(turn, folder)) {
      const [name, ...deeper] = relativeTo(folder, path).split('/')
      if (deeper.length > 0) folders.add(`${name}/`)
      else files.push(`${name} (${size} bytes)`)
    }
    return pageOf([...[...folders].sort(), ...files], input, 'The folder is empty.')
  },
}
