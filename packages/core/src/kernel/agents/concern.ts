/** Something that keeps an agent from doing its work, until the operator mends it. */
export interface Concern {
  /** More may come. */
  kind:
    | 'no-model'
    | 'model'
    | 'model-name'
    | 'files'
    | 'variable'
    | 'approval'
    | 'server'
    | 'document'
    | 'feed'
    | 'webhook'
  /** The name of the model, variable, server, feed or webhook. */
  name?: string
  /** The cause, in the language that was asked for, unless the kind says it all. */
  text?: string
  /** Another service's own words. For operators only. */
  detail?: string
  /** The agent's file in which it is mended. */
  file?: string
  line?: number
}
