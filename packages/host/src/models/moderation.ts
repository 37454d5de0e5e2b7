import type { Flagged } from '@agentdir/host-api'
import { head } from '@agentdir/kit'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import {
  digestOfPassage,
  headerOf,
  messageWithout,
  type Passage,
  passagesOf,
  phrasesOf,
  restOf,
  textWithout,
} from '../messages/passages'
import type { Withheld } from '../storage/withheld'
import type { ModelAnswer } from './answer'
import type { Profile } from './catalog'
import { ModelError } from './failure'
import { type ModelRequest, schemaOf } from './stream'

/** After this many calls in a turn, whatever is still in doubt is left out with the rest. */
const MAX_SEARCH_CALLS = 20
const MAX_EXCERPT_LENGTH = 80

/** The messages that a turn was to answer are themselves what the provider refuses. */
export class FlaggedRequestError extends Error {
  override name = 'FlaggedRequestError'

  constructor() {
    super("the provider's content filter refused the message")
  }
}

/** The model whose provider is being dealt with. */
export interface Provider {
  profile: Profile
  send(request: ModelRequest): Promise<ModelAnswer>
  /** Asks, for next to no output, whether it refuses these together. */
  refuses(passages: Passage[]): Promise<boolean>
}

interface Suspect {
  digest: string
  /** Without the phrases that are withheld already. */
  passage: Passage
  source: Flagged
  /** What the operator is told to change, for instructions. */
  label?: string
}

type Test = (suspects: Suspect[]) => Promise<boolean>

function isAsked({ asked = [] }: ModelRequest, message: ModelMessage): boolean {
  const header = headerOf(message)
  return asked.some((id) => header?.startsWith(`[message id=${JSON.stringify(id)} `))
}

function sourceOf(request: ModelRequest, message: ModelMessage, passage: Passage): Flagged {
  if (typeof passage !== 'string') return 'image'
  if (message.role === 'assistant') return 'answer'
  if (message.role === 'tool') return 'tool'
  if (isAsked(request, message)) return 'request'
  return headerOf(message) ? 'message' : 'context'
}

function suspectOf(passage: Passage, source: Flagged, label?: string): Suspect {
  return { digest: digestOfPassage(passage), passage, source, label }
}

async function instructionsOf({ system, tools }: ModelRequest): Promise<Suspect[]> {
  const described = tools.map(async (tool) => {
    const schema = JSON.stringify(await schemaOf(tool).jsonSchema)
    const text = [tool.name, tool.description, schema].join('\n')
    return suspectOf(text, 'instructions', `the description of the tool "${tool.name}"`)
  })
  return [suspectOf(system, 'instructions', 'the instructions'), ...(await Promise.all(described))]
}

/**
 * Halves a group that is refused. Later ones are tried first, being the likelier. Resolves to
 * nothing if no single one is refused by itself.
 */
async function isolate(group: Suspect[], refuses: Test): Promise<Suspect | undefined> {
  let [rest, isProven] = [group, true]
  while (rest.length > 1) {
    const middle = Math.floor(rest.length / 2)
    isProven = await refuses(rest.slice(middle))
    rest = isProven ? rest.slice(middle) : rest.slice(0, middle)
  }
  return isProven || (await refuses(rest)) ? rest[0] : undefined
}

/** Of a group that is refused only as a whole, the one with which it becomes so. */
async function lastStraw(group: Suspect[], refuses: Test): Promise<Suspect | undefined> {
  let [taken, refused] = [0, group.length]
  while (refused - taken > 1) {
    const middle = Math.floor((taken + refused) / 2)
    if (await refuses(group.slice(0, middle))) refused = middle
    else taken = middle
  }
  return group[refused - 1]
}

/** Keeps what a provider's content filter refuses out of one turn's requests, and out of later ones. */
export class Moderation {
  private callsLeft = MAX_SEARCH_CALLS

  constructor(
    private readonly withheld: Withheld,
    private readonly onFlagged: (source: Flagged) => void,
  ) {}

  without(messages: ModelMessage[]): ModelMessage[] {
    const { withheld } = this
    return withheld.isEmpty ? messages : messages.map((it) => messageWithout(it, withheld))
  }

  textWithout(text: string): string {
    return this.withheld.isEmpty ? text : textWithout(text, this.withheld)
  }

  /** Sends the request until the provider takes it, each time without what it has refused. */
  async ask(request: ModelRequest, provider: Provider): Promise<ModelAnswer> {
    const { flaggedInstructions } = provider.profile
    const cleared = new Set<string>()
    for (;;) {
      if (this.isRequestWithheld(request)) {
        this.onFlagged('request')
        throw new FlaggedRequestError()
      }
      try {
        const answer = await provider.send({ ...request, messages: this.without(request.messages) })
        // A filter can change its mind.
        for (const { digest } of flaggedInstructions.size ? await instructionsOf(request) : []) {
          flaggedInstructions.delete(digest)
        }
        return answer
      } catch (error) {
        if (!(error instanceof ModelError) || error.kind !== 'moderated') throw error
        this.callsLeft--
        const instructions = await instructionsOf(request)
        const known = instructions.find(({ digest }) => flaggedInstructions.has(digest))
        const found = known ? [known] : await this.search(request, instructions, provider, cleared)
        const [first] = found
        if (first?.source === 'instructions') throw await this.blame(first, error, provider)
        if (!first) throw error
        const phrase = found.length === 1 ? await this.phraseIn(first, provider) : undefined
        this.withheld.add((phrase ? [phrase] : found).map(({ digest }) => digest))
        if (this.isRequestWithheld(request)) continue
        this.onFlagged(first.source === 'request' ? 'message' : first.source)
        if (this.suspectsIn(request, request.messages).length === 0) throw error
      }
    }
  }

  /** Leaves out the messages whose answer was stopped, or the next turn would answer them again. */
  withholdAsked(request: ModelRequest): void {
    const asked = request.messages.filter((message) => isAsked(request, message))
    const texts = asked.flatMap((message) => passagesOf(message).slice(0, 1))
    if (texts.length === 0) return
    this.withheld.add(texts.map(digestOfPassage))
    this.onFlagged('request')
  }

  /** Whether all who asked have had their own words or images refused. A name or a quote is neither. */
  private isRequestWithheld(request: ModelRequest): boolean {
    const { withheld } = this
    if (withheld.isEmpty) return false
    const isWithheld = (passage: Passage): boolean => withheld.has(digestOfPassage(passage))
    const asked = request.messages.filter((message) => isAsked(request, message))
    const isRefused = (message: ModelMessage): boolean => {
      const header = headerOf(message) ?? ''
      // The attachments of a reply may be those of the message that it quotes.
      const own = passagesOf(message).slice(0, header.includes(' reply_to="') ? 1 : undefined)
      const texts = own.filter((passage) => typeof passage === 'string')
      return [...own, ...phrasesOf(texts.join('\n').slice(header.length))].some(isWithheld)
    }
    return asked.length > 0 && asked.every(isRefused)
  }

  private suspectsIn(request: ModelRequest, messages: ModelMessage[]): Suspect[] {
    return messages.flatMap((message) =>
      passagesOf(message).flatMap((whole) => {
        const passage = restOf(whole, this.withheld)
        return passage ? { ...suspectOf(whole, sourceOf(request, message, whole)), passage } : []
      }),
    )
  }

  /** Notes in `cleared` what the provider takes, so that nothing is paid for twice. */
  private testFor(provider: Provider, cleared = new Set<string>()): Test {
    return async (suspects) => {
      this.callsLeft--
      if (await provider.refuses(suspects.map(({ passage }) => passage))) return true
      for (const { digest } of suspects) cleared.add(digest)
      return false
    }
  }

  /** Finds one that is refused, or all that are in doubt if the calls are used up. */
  private async search(
    request: ModelRequest,
    instructions: Suspect[],
    provider: Provider,
    cleared: Set<string>,
  ): Promise<Suspect[]> {
    const refuses = this.testFor(provider, cleared)
    // What came before the model's last answer was taken once, so it is the least likely.
    const { messages } = request
    const answered = Math.max(
      0,
      messages.findLastIndex(({ role }) => role === 'assistant'),
    )
    const earlier = this.suspectsIn(request, messages.slice(0, answered))
    const recent = this.suspectsIn(request, messages.slice(answered))
    const from = (...sources: Flagged[]): Suspect[] =>
      recent.filter(({ source }) => sources.includes(source))
    // Members' words are apart from the rest, so that a flood of them costs no notes or results.
    const groups = [from('request'), from('message', 'image'), from('context', 'answer', 'tool')]

    for (const all of [...groups, instructions, earlier]) {
      const group = all.filter(({ digest }) => !cleared.has(digest))
      if (group.length === 0 || !(await refuses(group))) continue
      if (this.callsLeft <= 0 && all !== instructions) return group
      const found = (await isolate(group, refuses)) ?? (await lastStraw(group, refuses))
      return found ? [found] : []
    }

    const everything = [...instructions, ...earlier, ...recent]
    if (this.callsLeft <= 0 || !(await refuses(everything))) return []
    const found = await lastStraw(everything, refuses)
    return found ? [found] : []
  }

  /** The one phrase of a text that is refused by itself, if there is one and calls are left. */
  private async phraseIn(suspect: Suspect, provider: Provider): Promise<Suspect | undefined> {
    const { passage, source } = suspect
    if (typeof passage !== 'string' || this.callsLeft <= 0) return undefined
    const phrases = phrasesOf(passage).map((phrase) => suspectOf(phrase, source))
    const refuses = this.testFor(provider)
    // The text may have been refused only together with another, so a lone phrase proves nothing.
    if (phrases.length === 1) return (await refuses(phrases)) ? phrases[0] : undefined
    return isolate(phrases, refuses)
  }

  /** Nothing can be left out of the instructions, so the operator has to change them. */
  private async blame(suspect: Suspect, error: ModelError, provider: Provider): Promise<Error> {
    const { flaggedInstructions } = provider.profile
    let where = flaggedInstructions.get(suspect.digest)
    if (!where) {
      const line = (await this.phraseIn(suspect, provider))?.passage
      const excerpt = typeof line === 'string' && JSON.stringify(head(line, MAX_EXCERPT_LENGTH))
      where = `${suspect.label}${excerpt ? `, at ${excerpt}` : ''}`
      flaggedInstructions.set(suspect.digest, where)
    }
    this.onFlagged('instructions')
    error.kind = 'instructions'
    error.message += ` (its content filter refuses ${where}: reword that)`
    provider.profile.health.failed(error)
    return error
  }
}
