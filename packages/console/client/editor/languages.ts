import { javascript } from '@codemirror/lang-javascript'
import { markdown } from '@codemirror/lang-markdown'
import { yaml, yamlFrontmatter } from '@codemirror/lang-yaml'
import type { Extension } from '@codemirror/state'
import { acl } from './acl'

const LANGUAGES: [name: RegExp, create: () => Extension][] = [
  [/\.(md|markdown)(\.txt)?$/i, () => yamlFrontmatter({ content: markdown() })],
  [/\.[cm]?js$/i, () => javascript()],
  [/\.[cm]?ts$/i, () => javascript({ typescript: true })],
  // JSON is YAML too.
  [/\.(ya?ml|json)$/i, () => yaml()],
  [/\.acl(\.txt)?$/i, () => acl],
]

export function languageOf(path: string): Extension {
  return LANGUAGES.find(([name]) => name.test(path))?.[1]() ?? []
}
