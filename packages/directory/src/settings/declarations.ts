import type { AclBlock, AclBody } from '../acl/syntax'
import { LIMITS } from '../limits'
import { isNewerBlock } from './first-release'
import { Section } from './section'
import { isNearPermissions, type Origin, reportUnread } from './unread'

export interface Kind {
  /** The word that opens the block. */
  readonly kind: string
  readonly otherSpellings?: readonly string[]
}

/** One named thing: a labelled block of agent.acl, or a file in one of the older forms. */
export interface Declaration {
  readonly name: string
  readonly section: Section
  /** The text below the front matter, for the older forms. */
  readonly body?: string
}

const EMPTY: AclBody = { attributes: [], blocks: [] }

/** The top level of agent.acl, sorted by kind. */
export class TopLevel {
  private readonly byKind = new Map<string, Declarations>()

  constructor(
    private readonly kinds: readonly Kind[],
    private readonly body: AclBody,
    private readonly older: readonly Declaration[],
    private readonly origin: Origin,
  ) {}

  of(kind: string): Declarations {
    const declarations =
      this.byKind.get(kind) ??
      new Declarations(
        this.body.blocks.filter(({ name }) => this.kindOf(name) === kind),
        this.older.filter(({ section }) => section.origin.kind === kind),
        { ...this.origin, kind },
      )
    this.byKind.set(kind, declarations)
    return declarations
  }

  /** Reports whatever is of no known kind. */
  finish(): void {
    const known = this.kinds.map(({ kind }) => kind)
    for (const { name, line } of this.body.blocks) {
      if (!this.kindOf(name)) reportUnread(name, known, { ...this.origin, line })
    }
    for (const { name: key, line } of this.body.attributes) {
      const problem = { code: 'setting.outside-block', params: { key } } as const
      if (isNearPermissions(key)) this.origin.report.refuse({ ...this.origin, line }, problem)
      else this.origin.report.warn({ ...this.origin, line }, problem)
    }
  }

  private kindOf(name: string): string | undefined {
    return this.kinds.find((it) => it.kind === name || it.otherSpellings?.includes(name))?.kind
  }
}

/**
 * The blocks of one kind. A fault refuses the agent, unless the kind is newer than the first
 * release: then the faulty block counts as not written.
 */
export class Declarations {
  /** Of a block that appears once: what was read, unless it counts as not written. */
  inForce?: Section
  private byName?: Declaration[]

  constructor(
    private readonly blocks: readonly AclBlock[],
    private readonly older: readonly Declaration[],
    private readonly origin: Origin,
  ) {}

  /** Reads a block that appears once. When it is absent, `read` gets an empty section. */
  single<T>(read: (section: Section) => T): T {
    const first = this.readFirst(read)
    return first ? first.result : read(this.sectionOf())
  }

  /** Reads a block whose presence switches something on. */
  optional<T>(read: (section: Section) => T): T | undefined {
    return this.readFirst((section) => {
      const result = read(section)
      return section.boolean('enabled') === false ? undefined : result
    })?.result
  }

  /** Reads each named block, leaving out those that `read` gives up on and those switched off. */
  async each<T>(
    read: (declaration: Declaration) => T | undefined | Promise<T | undefined>,
  ): Promise<T[]> {
    const results: T[] = []
    for (const declaration of this.named()) {
      const { section } = declaration
      if (section.boolean('enabled') === false) continue
      const result = await read(declaration)
      section.finish()
      if (result !== undefined && !this.isDropped(section)) results.push(result)
    }
    return results
  }

  /** The named blocks, then the older files whose names no block has taken. */
  named(): Declaration[] {
    return (this.byName ??= this.declareAll())
  }

  /** Also of the blocks that are switched off. */
  names(): string[] {
    return this.named().map(({ name }) => name)
  }

  private readFirst<T>(read: (section: Section) => T): { result: T } | undefined {
    const { kind, report } = this.origin
    const [block, ...repeats] = this.blocks
    if (!block) return undefined
    for (const { line } of repeats) {
      report.warn({ ...this.origin, line }, { code: 'block.repeated', params: { kind } })
    }
    const section = this.sectionOf(block)
    const result = read(section)
    section.finish()
    if (this.isDropped(section)) return undefined
    this.inForce = section
    return { result }
  }

  private declareAll(): Declaration[] {
    const { kind } = this.origin
    const labelled = this.blocks.flatMap((block) => this.declare(block) ?? [])

    const byName = new Map<string, Declaration>()
    for (const declaration of [...labelled, ...this.older]) {
      const { name } = declaration
      const { origin } = declaration.section
      const used = byName.get(name.toLowerCase())?.section.origin.file
      if (byName.size >= LIMITS.declarations) {
        const params = { kind, limit: LIMITS.declarations }
        origin.report.refuse(origin, { code: 'block.too-many', params })
        return []
      }
      if (used === undefined) byName.set(name.toLowerCase(), declaration)
      else if (used === origin.file) {
        origin.report.refuse(origin, { code: 'block.same-name', params: { kind, name } })
      } else origin.report.warn(origin, { code: 'file.same-name', params: { name, used } })
    }
    return [...byName.values()]
  }

  private declare(block: AclBlock): Declaration | undefined {
    const section = this.sectionOf(block)
    const name = block.labels.length === 1 ? block.labels[0]?.trim() : undefined
    if (name) return { name, section }
    const { kind, report } = section.origin
    report.refuse(section.origin, { code: 'block.needs-name', params: { kind } })
    return undefined
  }

  private sectionOf(block?: AclBlock): Section {
    const { kind, report } = this.origin
    return new Section(block ?? EMPTY, {
      ...this.origin,
      line: block?.line,
      report: isNewerBlock(kind) ? report.confinedTo('block') : report,
    })
  }

  private isDropped({ origin }: Section): boolean {
    return isNewerBlock(origin.kind) && origin.report.refused
  }
}
