import { head, isRecord } from '@agentdir/kit'
import type { CallRecord } from '../../kernel/ledger/records'
import { listOf } from '../../kernel/util/values'
import { type Expectations, type ExpectedCall, Mistake, type Patterns, regexOf } from './format'
import { flatten, only, type Scene } from './recorder'
import type { Texts } from './texts'

const MAX_SHOWN_CHARS = 500

/** Whether an expectation is met, and the lines that say what happened instead. */
type Finding = [met: boolean, actual: string[]]

/** Throws a Mistake, located within the step, for the first expectation that is not met. */
export function checkScene(scene: Scene, expect: Expectations, texts: Texts): void {
  const notes = only(scene, 'note').map(({ text }) => `(${text})`)
  for (const [key, expected] of Object.entries(expect)) {
    const [met, lines] = judge(key as keyof Expectations, expect, scene, texts)
    if (met) continue
    const actual = [...(lines.length > 0 ? lines : [texts('nothing')]), ...notes].join('\n')
    const shown = typeof expected === 'string' ? expected : JSON.stringify(expected)
    throw new Mistake(['expect', key], texts('unmet', { key }), { expected: shown, actual })
  }

  const failure = unforeseenFailure(scene, expect)
  if (failure !== undefined) {
    throw new Mistake([], texts('broke'), { expected: texts('ok'), actual: failure })
  }
  if (scene.unused !== undefined && !expect.silent) {
    throw new Mistake(scene.unused, texts('unused'))
  }
}

/** A crash must not pass for silence, nor go unnoticed in a step that only prepares the next. */
function unforeseenFailure(scene: Scene, expect: Expectations): string | undefined {
  const expectsFailure = listOf(expect.calls).some((it) => typeof it !== 'string' && 'fails' in it)
  if (expectsFailure || 'fails' in expect || 'refused' in expect) return undefined
  if (scene.result && scene.result.outcome !== 'ok') return scene.result.output
  // A command answers a member's mistake by throwing, and `replies` then checks its words.
  const calls = only(scene, 'call').filter(({ scripted }) => scripted || !('replies' in expect))
  const failedCall = calls.find(({ call }) => call.outcome === 'failed')
  return failedCall?.call.output ?? only(scene, 'schedule').find(({ error }) => error)?.error
}

function judge(key: keyof Expectations, expect: Expectations, scene: Scene, texts: Texts): Finding {
  const replies = only(scene, 'reply').map(({ text }) => text)
  const calls = flatten(only(scene, 'call').map(({ call }) => call))
  const callLines = calls.map((call) => describeCall(call, texts))

  switch (key) {
    case 'replies':
      return [replies.length > 0 && matches(replies.join('\n'), expect.replies), replies]
    case 'silent':
      return [
        expect.silent ? replies.length === 0 && !scene.unscripted : replies.length > 0,
        replies,
      ]
    case 'sticker': {
      const { stickers = [] } = scene
      return [listOf(expect.sticker).every((name) => stickers.includes(String(name))), stickers]
    }
    case 'calls': {
      const wanted = listOf(expect.calls).map((it) => (typeof it === 'string' ? { tool: it } : it))
      // A call that waits for a confirmation has not run, unless that is what the step is about.
      const made = calls.filter(({ outcome }) => outcome !== 'unfinished' || 'confirms' in expect)
      return [wanted.every((one) => made.some((call) => isCall(call, one))), callLines]
    }
    case 'refused': {
      const refused = calls.filter(({ outcome }) => outcome === 'refused').map(({ tool }) => tool)
      return [listOf(expect.refused).every((tool) => refused.includes(tool)), callLines]
    }
    case 'confirms':
      return [listOf(expect.confirms).every((tool) => scene.questions.includes(tool)), callLines]
    case 'fires':
      return judgeSchedules(listOf(expect.fires), scene, texts)
    case 'newRequests': {
      const { newRequests } = scene
      const met = newRequests.length > 0 && matches(newRequests.join('\n'), expect.newRequests)
      return [met, newRequests]
    }
    case 'joinRequest':
      return [scene.joinRequest === expect.joinRequest, listOf(scene.joinRequest)]
    case 'lore':
    case 'noLore':
      return judgeLore(listOf(expect[key]), key === 'lore', scene, texts)
    case 'returns':
    case 'fails': {
      if (!scene.result) return [false, []]
      const { outcome, output } = scene.result
      const met = outcome === (key === 'returns' ? 'ok' : 'failed') && matches(output, expect[key])
      return [met, [outcome === 'ok' ? output : `${texts(outcome)}: ${output}`]]
    }
  }
}

function judgeSchedules(names: string[], scene: Scene, texts: Texts): Finding {
  const runs = only(scene, 'schedule')
  const met = names.every((name) => {
    const own = runs.filter((run) => run.name === name)
    return own.length === 1 && own[0]?.error === undefined
  })
  const lines = runs.map(({ name, error }) =>
    error === undefined ? name : `${name} ${texts('failed')}: ${error}`,
  )
  return [met, lines]
}

/** A misspelt name, or a step without a request, must not pass for an entry that stayed out. */
function judgeLore(names: string[], wanted: boolean, { lore }: Scene, texts: Texts): Finding {
  if (!lore) return [false, [texts('no-request')]]
  const files = [...lore.keys()]
  const fileOf = (name: string): string | undefined => {
    const path = `knowledge/${name.replace(/^knowledge\//, '')}`
    return files.find((file) => file === path || file.replace(/\.\w+$/, '') === path)
  }
  const unknown = names.filter((name) => !fileOf(name))
  if (unknown.length > 0) return [false, unknown.map((name) => texts('no-lore', { name }))]
  const met = names.every((name) => lore.get(fileOf(name) ?? '') === wanted)
  return [met, files.filter((file) => lore.get(file))]
}

function isCall(call: CallRecord, wanted: ExpectedCall): boolean {
  if (call.tool !== wanted.tool || !isSubset(wanted.with ?? {}, call.input ?? {})) return false
  if ('pictures' in wanted && wanted.pictures !== (call.images?.length ?? 0)) return false
  if ('fails' in wanted) return call.outcome === 'failed' && matches(call.output, wanted.fails)
  if ('returns' in wanted) return call.outcome === 'ok' && matches(call.output, wanted.returns)
  return call.outcome === 'ok' || call.outcome === 'unfinished'
}

function matches(text: string, patterns: Patterns | undefined): boolean {
  return listOf(patterns).every(
    (pattern) => regexOf(pattern)?.test(text) ?? contains(text, pattern),
  )
}

/** A number must stand whole: 1 is not found in 15, -1 or 0.1. */
function contains(text: string, pattern: unknown): boolean {
  if (typeof pattern !== 'number') return text.includes(String(pattern))
  return text.match(/-?\d+(\.\d+)?/g)?.some((found) => Number(found) === pattern) ?? false
}

function isSubset(part: unknown, whole: unknown): boolean {
  if (Array.isArray(part)) {
    const isAsLong = Array.isArray(whole) && whole.length === part.length
    return isAsLong && part.every((item, index) => isSubset(item, whole[index]))
  }
  if (!isRecord(part)) return part === whole
  return isRecord(whole) && Object.entries(part).every(([key, it]) => isSubset(it, whole[key]))
}

function describeCall({ tool, input, outcome, output }: CallRecord, texts: Texts): string {
  const shown = head(JSON.stringify(input ?? {}), MAX_SHOWN_CHARS)
  return `${tool} ${shown} ${texts(outcome)}: ${head(output, MAX_SHOWN_CHARS)}`
}
