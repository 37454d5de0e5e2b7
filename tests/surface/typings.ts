import ts from 'typescript'
import { OPTIONS } from '../docs/typescript'

export interface Typings {
  checker: ts.TypeChecker
  file: ts.SourceFile
  module: ts.Symbol
}

/** Compiles typings files together, and gives the way to each. */
export function compile(paths: string[]) {
  const program = ts.createProgram(paths, OPTIONS)
  const checker = program.getTypeChecker()
  return (path: string): Typings => {
    const file = program.getSourceFile(path)
    if (!file) throw new Error(`${path} is missing: run npm run build`)
    const name = ts.isExternalModule(file)
      ? file
      : file.statements.find(ts.isModuleDeclaration).name
    return { checker, file, module: checker.getSymbolAtLocation(name) }
  }
}

/** The exports that the compiler lets a program use as values. */
export function valuesOf({ checker, module }: Typings) {
  const values = checker.getTypeOfSymbol(module)
  return checker
    .getExportsOfModule(module)
    .map(({ name }) => name)
    .filter((name) => checker.getPropertyOfType(values, name))
}

function isPublic(member: ts.Symbol) {
  const flags = member.valueDeclaration ? ts.getCombinedModifierFlags(member.valueDeclaration) : 0
  return !(flags & ts.ModifierFlags.NonPublicAccessibilityModifier) && !/^(#|__@)/.test(member.name)
}

/**
 * All that a program can rely on, one member a line. A type goes by its name only if it is exported
 * or another package's. Any other is written `{…}`, and its members follow under the path that
 * leads to it: `f(1).x` is in the first argument of `f`, and `f().x` is in its result.
 */
export function describeTypings({ checker, file, module }: Typings, values: string[]) {
  const lines: string[] = []
  const exported = checker.getExportsOfModule(module).map((symbol) => ({
    name: symbol.name,
    symbol: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
  }))
  const types = exported
    .filter(({ symbol }) => symbol.flags & ts.SymbolFlags.Type)
    .map(({ name, symbol }) => ({ name, type: checker.getDeclaredTypeOfSymbol(symbol) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
  /** The types being written out, with their paths, since a type may hold itself. */
  const open = new Map<ts.Type, string>()

  const isForeign = (symbol: ts.Symbol) =>
    symbol.declarations?.some((declaration) => declaration.getSourceFile() !== file)
  const isObject = (type: ts.Type) => type.flags & ts.TypeFlags.Object || type.isIntersection()
  const argumentsOf = (type: ts.Type) => {
    const { target } = type as ts.TypeReference
    if (!target) return []
    return checker
      .getTypeArguments(type as ts.TypeReference)
      .slice(0, target.typeParameters?.length ?? 0)
  }

  /** The name of an exported type, or of another package's class or interface. */
  function nameOf(type: ts.Type) {
    const { symbol } = type
    const isNominal = symbol?.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)
    if (isNominal && isForeign(symbol)) return symbol.name
    return types.find((named) => named.type === type && isObject(type))?.name
  }

  function write(type: ts.Type, path: string): string {
    if (type.isUnion()) return alternatives(type, path).join(' | ')
    if (!isObject(type))
      return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)
    if (open.has(type)) return nameOf(type) ?? `(as ${open.get(type)})`
    return whileOpen(type, path, () => {
      const inner = argumentsOf(type)
      if (checker.isTupleType(type)) {
        return `[${inner.map((item, index) => write(item, `${path}[${index}]`)).join(', ')}]`
      }
      const name = nameOf(type)
      if (!name) return shape(type, path)
      if (inner.length === 0) return name
      const step = (index: number) =>
        name === 'Promise' ? '' : checker.isArrayType(type) ? '[]' : `<${index + 1}>`
      return `${name}<${inner.map((item, index) => write(item, path + step(index))).join(', ')}>`
    })
  }

  function whileOpen(type: ts.Type, path: string, work: () => string) {
    open.set(type, path)
    const text = work()
    open.delete(type)
    return text
  }

  /** The members of a union, with those that make up an exported union under its name. */
  function alternatives(union: ts.UnionType, path: string, own?: string) {
    let members = union.types
    const names: string[] = []
    for (const { name, type } of types) {
      if (name === own || !type.isUnion()) continue
      if (!type.types.every((member) => members.includes(member))) continue
      members = members.filter((member) => !type.types.includes(member))
      names.push(name)
    }
    const shapes = members.filter((member) => isObject(member) && !nameOf(member))
    const texts = members.map((member) =>
      write(member, shapes.length > 1 && shapes.includes(member) ? path + labelOf(member) : path),
    )
    const isBoolean = texts.includes('true') && texts.includes('false')
    const plain = texts.map((text) => (isBoolean && /^(true|false)$/.test(text) ? 'boolean' : text))
    const sorted = [...new Set([...names, ...plain])].sort()
    return sorted.sort((a, b) => Number(a === 'undefined') - Number(b === 'undefined'))
  }

  /** Tells an object from the others in its union: by its fixed values, or else by its keys. */
  function labelOf(type: ts.Type) {
    const members = type
      .getProperties()
      .filter((member) => isPublic(member) && !(member.flags & ts.SymbolFlags.Optional))
    const fixed = members.flatMap((member) => {
      const value = checker.getTypeOfSymbol(member)
      const isFixed = value.flags & ts.TypeFlags.Literal
      return isFixed ? [`${member.name}=${checker.typeToString(value)}`] : []
    })
    return `{${(fixed.length > 0 ? fixed : members.map(({ name }) => name)).sort().join(',')}}`
  }

  /** Adds a line for each member, and gives what is left to say of the type itself. */
  function shape(type: ts.Type, path: string) {
    const constructors = type.getConstructSignatures()
    for (const member of type.getProperties().filter(isPublic)) {
      if (constructors.length > 0 && (member.name === 'prototype' || isForeign(member))) continue
      addMember(member, `${path}.${member.name}`)
    }
    for (const { keyType, type: value } of checker.getIndexInfosOfType(type)) {
      const entry = `${path}[${checker.typeToString(keyType)}]`
      lines.push(`${entry}: ${write(value, entry)}`)
    }
    const calls = [
      ...type.getCallSignatures().map((call) => signature(call, path)),
      ...constructors.map((call) => `new ${signature(call, path)}`),
    ]
    return calls.join(' & ') || '{…}'
  }

  /** Parameters go without their names, which no caller depends on. */
  function signature(call: ts.Signature, path: string) {
    const parameters = call.parameters.map((parameter, index) => {
      const declaration = parameter.valueDeclaration as ts.ParameterDeclaration | undefined
      const text = write(checker.getTypeOfSymbol(parameter), `${path}(${index + 1})`)
      if (declaration?.dotDotDotToken) return `...${text}`
      return declaration?.questionToken ? `${withoutUndefined(text)}?` : text
    })
    return `(${parameters.join(', ')}) => ${write(call.getReturnType(), `${path}()`)}`
  }

  function addMember(member: ts.Symbol, path: string) {
    const text = write(checker.getTypeOfSymbol(member), path)
    const isOptional = member.flags & ts.SymbolFlags.Optional
    lines.push(isOptional ? `${path}?: ${withoutUndefined(text)}` : `${path}: ${text}`)
  }

  for (const { name, type } of types) {
    if (type.isUnion()) {
      lines.push(...alternatives(type, name, name).map((text) => `${name} = | ${text}`))
    } else {
      const isShape = isObject(type) && nameOf(type) === name && !checker.isArrayLikeType(type)
      lines.push(`${name} = ${isShape ? shape(type, name) : write(type, name)}`)
    }
  }
  for (const { name, symbol } of exported) {
    if (values.includes(name)) addMember(symbol, name)
  }
  for (const added of additionsToKoishi(file)) {
    for (const { name } of added.members) {
      const member = checker.getSymbolAtLocation(name)
      addMember(member, `koishi.${added.name.text}.${member.name}`)
    }
  }
  return lines
}

const withoutUndefined = (text: string) => text.replace(/ \| undefined$/, '')

/** The interfaces inside `declare module 'koishi'`: the service, the events and the tables. */
function additionsToKoishi(file: ts.SourceFile) {
  return file.statements
    .filter(ts.isModuleDeclaration)
    .filter(({ name }) => name.text === 'koishi')
    .flatMap(({ body }) => (body as ts.ModuleBlock).statements.filter(ts.isInterfaceDeclaration))
}
