import enUS from './locales/en-US.yml'

const { problems } = enUS.studio?.skin as { problems: Record<string, string> }

/** A mistake that members and models can both make. Commands translate it; a model gets `message`. */
export class SkinProblem extends Error {
  constructor(
    readonly key: string,
    readonly params: Record<string, string | number>,
  ) {
    const template = problems[key] ?? key
    super(template.replace(/\{(\w+)\}/g, (_field, name: string) => String(params[name])))
  }
}

export const problem = (key: string, params: SkinProblem['params'] = {}): Error =>
  new SkinProblem(key, params)
