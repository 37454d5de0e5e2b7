import type { AclAttribute, AclBody, AclValue } from '../acl/syntax'
import type { AnyProblem, CommonCode, Place, Report } from '../diagnostics'
import { parseDuration } from '../duration'
import { nearest } from '../nearest'
import { isNewerSetting } from './first-release'
import { type Origin, reportUnread } from './unread'

/**
 * Typed access to the settings of one block. A getter reports a wrong value, which refuses the
 * agent, and returns undefined. The keys asked for are the known ones: `finish` warns of the rest.
 */
export class Section {
  private readonly attributes = new Map<string, AclAttribute>()
  private readonly known = new Set<string>()

  constructor(
    body: AclBody,
    readonly origin: Origin,
  ) {
    for (const attribute of attributesOf(body)) {
      const { name: key, line } = attribute
      if (this.attributes.has(key)) {
        origin.report.warn({ ...origin, line }, { code: 'setting.repeated', params: { key } })
      }
      this.attributes.set(key, attribute)
    }
  }

  keys(): string[] {
    return [...this.attributes.keys()]
  }

  /** `null` counts as not set. */
  value(key: string): Exclude<AclValue, null> | undefined {
    this.known.add(key)
    return this.attributes.get(key)?.value ?? undefined
  }

  has(key: string): boolean {
    return this.value(key) !== undefined
  }

  /** Refuses the agent if the key is not set. `example` is a value to show in the message. */
  require(key: string, example: string): void {
    if (this.has(key) || this.origin.damaged) return
    this.refuse(key, { code: 'setting.missing', params: { key, example } })
  }

  /** Text that may be blank. */
  prose(key: string): string | undefined {
    const value = this.value(key)
    if (value === undefined) return undefined
    return typeof value === 'string' ? value.trim() : this.mistyped(key, 'setting.not-text')
  }

  text(key: string): string | undefined {
    const text = this.prose(key)
    return text === '' ? this.mistyped(key, 'setting.blank') : text
  }

  /** One text counts as a list of one. */
  texts(key: string): string[] | undefined {
    const items = this.list(key)
    if (items === undefined) return undefined
    const texts = items.map((item) => (typeof item === 'string' ? item.trim() : ''))
    return texts.every(Boolean) ? texts : this.mistyped(key, 'setting.not-texts')
  }

  list(key: string): readonly AclValue[] | undefined {
    const value = this.value(key)
    if (value === undefined) return undefined
    return typeof value === 'object' && value.kind === 'list' ? value.items : [value]
  }

  /** Numbers and booleans may be quoted, as they always are when they come from front matter. */
  integer(key: string, min: number, max: number): number | undefined {
    const value = this.value(key)
    if (value === undefined) return undefined
    const number = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value
    if (typeof number === 'number' && Number.isInteger(number) && number >= min && number <= max) {
      return number
    }
    return this.refuse(key, { code: 'setting.not-integer', params: { key, min, max } })
  }

  /** A number of 0 or more, which may have a fraction. */
  amount(key: string): number | undefined {
    const value = this.value(key)
    if (value === undefined) return undefined
    const number = typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value
    if (typeof number === 'number' && Number.isFinite(number) && number >= 0) return number
    return this.refuse(key, { code: 'setting.not-amount', params: { key } })
  }

  boolean(key: string): boolean | undefined {
    const value = this.value(key)
    if (value === undefined || typeof value === 'boolean') return value
    if (typeof value === 'string' && /^(true|false)$/i.test(value)) return /^t/i.test(value)
    return this.mistyped(key, 'setting.not-boolean')
  }

  /** In milliseconds. */
  duration(key: string): number | undefined {
    const value = this.value(key)
    if (value === undefined) return undefined
    const ms = typeof value === 'object' ? undefined : parseDuration(String(value))
    return ms ?? this.refuse(key, { code: 'setting.not-duration', params: { key } })
  }

  choice<T extends string>(key: string, choices: readonly T[]): T | undefined {
    const text = this.text(key)
    if (text === undefined) return undefined
    const chosen = choices.find((choice) => choice === text.toLowerCase())
    if (chosen) return chosen
    const params = { key, choices: choices.join(', ') }
    const suggestion = nearest(text, choices)
    return this.refuse(key, { code: 'setting.not-choice', params, suggestion })
  }

  /** `key { … }` or `key = { … }`. */
  section(key: string): Section | undefined {
    const value = this.value(key)
    if (value === undefined) return undefined
    if (typeof value !== 'object' || value.kind !== 'object') {
      return this.mistyped(key, 'setting.not-object')
    }
    const kind = `${this.origin.kind}.${key}`
    const origin = { ...this.origin, ...this.placeOf(key), kind, report: this.reportFor(key) }
    return new Section({ attributes: value.attributes, blocks: [] }, origin)
  }

  /** Warns of every key that nothing asked for. */
  finish(): void {
    for (const key of this.unreadKeys()) {
      reportUnread(key, this.known, { ...this.origin, ...this.placeOf(key) })
    }
  }

  /** Refuses every key that nothing asked for, where to ignore one would be unsafe. */
  finishStrictly(): void {
    for (const key of this.unreadKeys()) {
      const params = { key, choices: [...this.known].join(', ') }
      this.refuse(key, {
        code: 'setting.not-allowed',
        params,
        suggestion: nearest(key, this.known),
      })
    }
  }

  /** The key's line, or the block's when it is not set. */
  placeOf(key: string): Place {
    return { file: this.origin.file, line: this.attributes.get(key)?.line ?? this.origin.line }
  }

  /** Where a key's faults go. Those of a newer setting cost only that setting. */
  reportFor(key: string): Report {
    const { kind, report } = this.origin
    return isNewerSetting(kind, key) ? report.confinedTo('setting') : report
  }

  refuse(key: string, problem: AnyProblem): undefined {
    this.reportFor(key).refuse(this.placeOf(key), problem)
    return undefined
  }

  warn(key: string, problem: AnyProblem): void {
    this.origin.report.warn(this.placeOf(key), problem)
  }

  private unreadKeys(): string[] {
    return this.keys().filter((key) => !this.known.has(key))
  }

  private mistyped(key: string, code: CommonCode): undefined {
    const value = this.value(key)
    const isEnv = typeof value === 'object' && value.kind === 'call' && value.name === 'env'
    return this.refuse(key, { code: isEnv ? 'setting.env-not-allowed' : code, params: { key } })
  }
}

/** A nested block is another way to write an object. */
export function attributesOf({ attributes, blocks }: AclBody): AclAttribute[] {
  const nested = blocks.map(({ name, line, column, ...body }): AclAttribute => {
    return { name, line, column, value: { kind: 'object', attributes: attributesOf(body) } }
  })
  return [...attributes, ...nested].sort((a, b) => a.line - b.line || a.column - b.column)
}
