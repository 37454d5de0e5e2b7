import { Schema } from 'koishi'
import type { IfTaken } from 'koishi-plugin-agentdir'
import { Refusal } from '../refusal'
import { type Argument, call, natural, text } from './call'

const ifTaken: Argument<IfTaken> = Schema.union(['refuse', 'replace', 'keep-both']).required()

/** Parts travel as base64, since the console's socket carries only JSON. */
export const TRANSFER_CALLS = {
  maxTransferBytes: call([], ({ agentdir }) => agentdir.files.maxTransferBytes),
  beginUpload: call([natural], ({ agentdir, transfers }, size) => {
    // The page has refused such a file already, by its name.
    if (size > agentdir.files.maxTransferBytes) throw new Refusal('no-transfer')
    return transfers.begin(Buffer.alloc(size))
  }),
  uploadPart: call([text, text], ({ transfers }, id, base64) =>
    transfers.write(id, Buffer.from(base64, 'base64')),
  ),
  finishUpload: call(
    [text, text, text, ifTaken],
    ({ agentdir, transfers }, id, agent, path, choice) =>
      agentdir.files.upload(agent, path, transfers.take(id), choice),
  ),
  beginDownload: call([text, text], async ({ agentdir, transfers }, agent, path) => {
    const { name, bytes } = await agentdir.files.download(agent, path)
    const id = transfers.begin(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
    return { id, name, size: bytes.length }
  }),
  downloadPart: call([text, natural], ({ transfers }, id, length) =>
    transfers.read(id, length).toString('base64'),
  ),
}
