import { Time } from 'koishi'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import type { Turn } from '../../kernel/turn/turn'
import { authorOf, ChannelDocuments, type DocumentParts } from './channel-documents'
import { DocumentError } from './errors'
import { type DocumentKinds, fileElement, pictureOf } from './kinds'
import { checkGuard, contentOf, type Listing, type PublishOffer, requireEntry } from './listing'
import type { DocumentCall } from './people'
import type { DocumentGuard } from './types'

const OFFER_MINUTES = 60
const MAX_OFFERS = 3

/** The model can only ask. The one way to `publishing` is a person's command. */
export const preparePublish: ModelTool<DocumentGuard, DocumentParts> = {
  name: 'preparePublish',
  optional: true,
  schema: objectSchema({ name: { type: 'string' }, revision: { type: 'integer', minimum: 1 } }, [
    'name',
    'revision',
  ]),

  describe({ agent }) {
    if (!agent.collaboration) return undefined
    return "Asks the people here to publish a document's current revision. Only they can publish it."
  },

  async run(guard, { turn }, parts) {
    await parts.collaboration.assertNotFinished(turn)
    const isNew = await new ChannelDocuments(parts, turn).update((listing) =>
      addOffer(parts.kinds, turn, listing, guard),
    )
    const question = turn.i18n('documents.ask', { ...guard, minutes: OFFER_MINUTES })
    const wasShown = isNew && (await turn.say(question)).delivered
    const command = `agentdir.publish ${guard.name} ${guard.revision}`
    const state = wasShown ? 'The chat has been told how to confirm' : 'Tell them how to confirm'
    return {
      output: `Not published yet. ${state}: a person sends "${command}". Do not wait for it.`,
    }
  },
}

/** False if that revision is waiting already. */
function addOffer(
  kinds: DocumentKinds,
  turn: Turn,
  listing: Listing,
  guard: DocumentGuard,
): boolean {
  const entry = requireEntry(listing, guard.name)
  checkGuard(entry, guard)
  const { name, kind, revision } = entry
  const content = contentOf(entry)
  if (!content) throw new DocumentError('undone', { name })
  kinds.require(kind)

  const known = listing.offers.find((offer) => isSame(offer, entry))
  const expiresAt = turn.now() + OFFER_MINUTES * Time.minute
  const others = listing.offers.filter((offer) => offer !== known)
  listing.offers = [...others, { name, kind, revision, content, expiresAt }].slice(-MAX_OFFERS)
  return !known || known.claimed === true
}

function isSame(a: DocumentGuard, b: DocumentGuard): boolean {
  return a.name === b.name && a.revision === b.revision
}

/** The one open offer that a person can mean. Of several, none is guessed. */
export function chooseOffer(
  listing: Listing,
  now: number,
  wanted: Partial<DocumentGuard>,
): PublishOffer {
  const open = listing.offers.filter(({ claimed, expiresAt }) => !claimed && expiresAt > now)
  const [offer, ...others] = open.filter((it) =>
    isSame(it, { name: wanted.name ?? it.name, revision: wanted.revision ?? it.revision }),
  )
  if (offer && others.length === 0) return offer
  if (open.length === 0) throw new DocumentError('no-offer')
  const choices = open.map(({ name, revision }) => `agentdir.publish ${name} ${revision}`)
  throw new DocumentError('which-offer', { choices: choices.join(' | ') })
}

/** Posts an offered revision. Whoever claims the offer posts it, so it goes out once. */
export function publishing({ name, revision }: DocumentGuard): DocumentCall<string> {
  const guard = { name, revision }
  async function run(here: ChannelDocuments): Promise<string> {
    const { turn } = here
    if (authorOf(turn).kind !== 'person') throw new DocumentError('refused')
    const offer = await here.update((listing) =>
      Object.assign(chooseOffer(listing, turn.now(), guard), { claimed: true }),
    )
    const outcome = await post(here, offer).catch(async (error: unknown) => {
      await here.update(({ offers }) => delete offers.find((it) => isSame(it, guard))?.claimed)
      throw error
    })
    await here.update(
      (listing) => (listing.offers = listing.offers.filter((it) => !isSame(it, guard))),
    )
    return `published ${name} at revision ${revision}, ${outcome}`
  }
  return { tool: 'document.publish', input: guard, run, describe: String, posts: true }
}

/** Throws only while nothing has gone out. Tells the ledger what became of the file. */
async function post({ parts, turn }: ChannelDocuments, offer: PublishOffer): Promise<string> {
  const { name, revision } = offer
  const kind = parts.kinds.require(offer.kind)
  const content = await parts.store.bytes(offer.content)
  if (!content) throw new DocumentError('lost', { name })
  const version = { name, kind: offer.kind, revision, content }
  const picture = await pictureOf(kind, version, turn.channel)
  const file = await kind.file(version, turn.channel)
  const attachment = fileElement(turn.channel.platform, file)
  if (turn.signal.aborted) throw new DocumentError('over')

  const params = { name, revision, who: authorOf(turn).name, file: file.name }
  const caption = turn.i18n(`documents.${attachment ? 'published' : 'published-no-file'}`, params)
  const shown = await turn.reply([...caption, ...picture])
  if (!shown.delivered) throw new DocumentError('not-sent')
  if (!attachment) return 'without its file: the platform takes none'

  const sent = await turn.reply([attachment])
  if (sent.delivered) return `with ${file.name}`
  if (!turn.isUnasked) await turn.say(turn.i18n('documents.file-failed', params))
  return `without its file: ${sent.error}`
}
