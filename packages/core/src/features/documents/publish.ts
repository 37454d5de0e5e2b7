import { Time } from 'koishi'
import { assertNotFinished } from '../collaboration/finished'
import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/model-tool'
import type { Turn } from '../../kernel/turn/turn'
import { authorOf, Desk } from './desk'
import { DocumentError } from './errors'
import type { Deed } from './people'
import { fileElement, pictureOf } from './posting'
import { checkGuard, contentOf, type Offer, requireEntry, type Shelf } from './shelf'
import type { DocumentGuard } from './types'

const OFFER_MINUTES = 60
const MAX_OFFERS = 3

/** The model can only ask. The one way to `publishing` is a person's command. */
export const preparePublish: ModelTool<DocumentGuard> = {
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

  async run(guard, { turn }) {
    await assertNotFinished(turn)
    const isNew = await new Desk(turn).update((shelf) => addOffer(turn, shelf, guard))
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
function addOffer({ services }: Turn, shelf: Shelf, guard: DocumentGuard): boolean {
  const entry = requireEntry(shelf, guard.name)
  checkGuard(entry, guard)
  const { name, kind, revision } = entry
  const content = contentOf(entry)
  if (!content) throw new DocumentError('undone', { name })
  services.documentKinds.require(kind)

  const known = shelf.offers.find((offer) => isSame(offer, entry))
  const expiresAt = services.now() + OFFER_MINUTES * Time.minute
  const others = shelf.offers.filter((offer) => offer !== known)
  shelf.offers = [...others, { name, kind, revision, content, expiresAt }].slice(-MAX_OFFERS)
  return !known || known.claimed === true
}

function isSame(a: DocumentGuard, b: DocumentGuard): boolean {
  return a.name === b.name && a.revision === b.revision
}

/** The one open offer that a person can mean. Of several, none is guessed. */
export function chooseOffer(shelf: Shelf, now: number, wanted: Partial<DocumentGuard>): Offer {
  const open = shelf.offers.filter(({ claimed, expiresAt }) => !claimed && expiresAt > now)
  const [offer, ...others] = open.filter((it) =>
    isSame(it, { name: wanted.name ?? it.name, revision: wanted.revision ?? it.revision }),
  )
  if (offer && others.length === 0) return offer
  if (open.length === 0) throw new DocumentError('no-offer')
  const choices = open.map(({ name, revision }) => `agentdir.publish ${name} ${revision}`)
  throw new DocumentError('which-offer', { choices: choices.join(' | ') })
}

/** Posts an offered revision. Whoever claims the offer posts it, so it goes out once. */
export function publishing({ name, revision }: DocumentGuard): Deed<string> {
  const guard = { name, revision }
  async function run(desk: Desk): Promise<string> {
    const { turn } = desk
    if (authorOf(turn).kind !== 'person') throw new DocumentError('refused')
    const offer = await desk.update((shelf) =>
      Object.assign(chooseOffer(shelf, turn.services.now(), guard), { claimed: true }),
    )
    const outcome = await post(turn, offer).catch(async (error: unknown) => {
      await desk.update(({ offers }) => delete offers.find((it) => isSame(it, guard))?.claimed)
      throw error
    })
    await desk.update((shelf) => (shelf.offers = shelf.offers.filter((it) => !isSame(it, guard))))
    return `published ${name} at revision ${revision}, ${outcome}`
  }
  return { tool: 'document.publish', input: guard, run, describe: String, posts: true }
}

/** Throws only while nothing has gone out. Tells the ledger what became of the file. */
async function post(turn: Turn, offer: Offer): Promise<string> {
  const { documents, documentKinds } = turn.services
  const { name, revision } = offer
  const kind = documentKinds.require(offer.kind)
  const content = await documents.bytes(offer.content)
  if (!content) throw new DocumentError('lost', { name })
  const version = { name, kind: offer.kind, revision, content }
  const picture = await pictureOf(kind, version, turn.channel)
  const file = await kind.file(version, turn.channel)
  const attachment = fileElement(turn.channel.platform, file)
  if (turn.signal.aborted) throw new DocumentError('over')

  const params = { name, revision, who: authorOf(turn).name, file: file.name }
  const caption = turn.i18n(`documents.${attachment ? 'published' : 'published-no-file'}`, params)
  const shown = await turn.say([...caption, ...picture])
  if (!shown.delivered) throw new DocumentError('not-sent')
  if (!attachment) return 'without its file: the platform takes none'

  const sent = await turn.say([attachment])
  if (sent.delivered) return `with ${file.name}`
  await turn.say(turn.i18n('documents.file-failed', params))
  return `without its file: ${sent.error}`
}
