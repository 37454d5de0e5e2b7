import { type ImportDeclaration, type ModuleDeclaration, parse, type Statement } from 'acorn'

type TopLevel = Statement | ModuleDeclaration

const FENCED = /^\s*```\w*[^\S\n]*(\n.*)```\s*$/s

/**
 * What a model wrote, as the body of an async function that returns its result. Models write
 * modules, scripts, bare expressions and PuerTs's `execute()`. Every line stays where it was.
 */
export function toFunctionBody(written: string): string {
  const code = FENCED.exec(written)?.[1] ?? written
  // Code that does not parse goes on as it is, for the sandbox to say what is wrong and where.
  const statements = parseTopLevel(code) ?? []
  const last = statements.findLast(({ type }) => type !== 'EmptyStatement')
  const leavesExecuteToUs = awaitsExecute(code, statements)

  let body = code
  for (const statement of statements.toReversed()) {
    const text = code.slice(statement.start, statement.end)
    const isResult = statement === last && !leavesExecuteToUs
    body =
      body.slice(0, statement.start) +
      rewrite(statement, text, isResult) +
      body.slice(statement.end)
  }
  return leavesExecuteToUs ? `${body}\n;return execute()` : body
}

function parseTopLevel(code: string): TopLevel[] | undefined {
  try {
    return parse(code, {
      ecmaVersion: 'latest',
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
    }).body
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined
    throw error
  }
}

/** Whether the code declares `execute` and does not call it: a second call would do all twice. */
function awaitsExecute(code: string, statements: TopLevel[]): boolean {
  const texts = statements.map(({ start, end }) => code.slice(start, end))
  const declaration = texts.findIndex((text) =>
    /^(export\s+(default\s+)?)?((async\s+)?function|const|let|var)\s+execute\b/.test(text),
  )
  const calls = (text: string, index: number): boolean =>
    index !== declaration && /(?<![.\w$])execute\s*\(/.test(text)
  return declaration >= 0 && !texts.some(calls)
}

function rewrite(statement: TopLevel, text: string, isResult: boolean): string {
  switch (statement.type) {
    case 'ImportDeclaration':
      return importDynamically(statement) + text.replace(/[^\n]/g, '')
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return text.replace(/^export\s+(default\s+)?/, '')
    case 'ExpressionStatement':
      return isResult ? `return ${text}` : text
    default:
      return text
  }
}

function importDynamically({ source, specifiers }: ImportDeclaration): string {
  const module = `await import(${source.raw})`
  const bindings = specifiers.map((specifier) => {
    const { name } = specifier.local
    if (specifier.type === 'ImportNamespaceSpecifier') return `const ${name} = ${module};`
    // Few of our modules have a default export, and a model that asks for one means the module.
    if (specifier.type === 'ImportDefaultSpecifier') {
      return `const ${name} = (${module}).default ?? ${module};`
    }
    const { imported } = specifier
    return `const { ${imported.type === 'Identifier' ? imported.name : imported.raw}: ${name} } = ${module};`
  })
  return bindings.join(' ') || `${module};`
}
