import { type Params, textFrom } from '../../kernel/util/localized'
import { ToolError } from '../../kernel/util/tool-errors'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

const text = textFrom(enUS, zhCN, '_errors')

/** A refusal that names its cause and the next step. Nothing was changed. */
export class DocumentError extends ToolError {
  override name = 'DocumentError'
  /** The key up to its dot: every `conflict.…` is a `conflict`. */
  readonly code: string

  constructor(
    private readonly key: string,
    readonly params: Params = {},
    locale = 'en-US',
  ) {
    super(text(locale, key, params))
    this.code = key.replace(/\..*/, '')
  }

  translated(locale: string): DocumentError {
    return new DocumentError(this.key, this.params, locale)
  }
}
