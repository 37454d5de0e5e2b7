import type { Context } from 'koishi'
import type {
  DocumentFile,
  DocumentInfo,
  DocumentKind,
  DocumentPlace,
} from 'koishi-plugin-agentdir'
import { toChat } from '../shared/command'
import { clientIn, clientOf, type JobThread } from '../thread'
import type { SkinJobs } from './jobs'
import { problem } from './problem'
import { blankSkin, fromContent, type Skin, toContent } from './skin'

export const KIND = 'studio.skin'
const DEFAULT_NAME = 'skin'

export interface OpenSkin {
  name: string
  /** 0 while there is no such document. */
  revision: number
  skin: Skin
  last?: DocumentInfo['last']
}

export async function fileOf(name: string, skin: Skin): Promise<DocumentFile> {
  const { exportPng } = await import('./png')
  const stem = name.replace(/\.png$/i, '')
  return { name: `${stem}.png`, mediaType: 'image/png', bytes: exportPng(skin) }
}

export function previewOf(
  thread: JobThread<SkinJobs>,
  where: DocumentPlace,
  skin: Skin,
): Promise<Uint8Array> {
  return thread.run(clientOf(where), 'skinPreview', toContent(skin))
}

export function skinKind(thread: JobThread<SkinJobs>): DocumentKind {
  return {
    picture: ({ content }, channel) =>
      thread.run(clientIn(channel), 'skinPreview', content).catch(toChat),
    file: ({ name, content }) => fileOf(name, fromContent(content)),
  }
}

export async function openSkin(
  ctx: Context,
  where: DocumentPlace,
  name = DEFAULT_NAME,
): Promise<OpenSkin> {
  const document = await ctx.agentdir.documents.read(where, name)
  if (!document) return { name, revision: 0, skin: blankSkin() }
  const { kind, revision, content, last } = document
  if (kind !== KIND) throw problem('kind', { name, kind })
  return { name, revision, last, skin: fromContent(content) }
}

export function saveSkin(
  ctx: Context,
  where: DocumentPlace,
  { name, revision, skin }: OpenSkin,
  summary: string,
): Promise<DocumentInfo> {
  const change = { name, revision, summary, kind: KIND, content: toContent(skin) }
  return ctx.agentdir.documents.change(where, change)
}
