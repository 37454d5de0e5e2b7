import { MIB } from '@agentdir/kit'
import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { DocumentsApi } from './api'
import type { DocumentParts } from './channel-documents'
import { registerDocumentCommands, registerStorageCommands } from './commands'
import { Expiry } from './expiry'
import { DocumentKinds } from './kinds'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { preparePublish } from './publish'
import { DocumentStore } from './store'
import { document, readDocument } from './tool'

export type { DocumentsApi }

type Parts = Omit<DocumentParts, 'ctx' | 'store' | 'kinds' | 'collaboration'> &
  Pick<Kernel, 'agents' | 'clock' | 'config' | 'now' | 'tools' | 'visits'>

export const tools: ToolSet<DocumentParts> = {
  model: [preparePublish],
  inner: [readDocument, document],
}

/** Keeps what an agent and people work on together, with revisions, undo and publishing. */
export function apply(
  ctx: Context,
  kernel: Parts,
  { collaboration }: Pick<DocumentParts, 'collaboration'>,
): DocumentsApi {
  const { config, now, log } = kernel
  const store = new DocumentStore(ctx, {
    maxBytes: config.documents.maxMegabytes * MIB,
    now,
    onError: (error) => log.report('cannot remove old revisions', error),
  })
  const parts = { ...kernel, ctx, store, kinds: new DocumentKinds(), collaboration }
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, parts)
  if (config.documents.keepDays > 0) kernel.clock.add(ctx, new Expiry(parts))
  registerDocumentCommands(ctx, parts)
  registerStorageCommands(ctx, store, kernel.agents.ids)
  return new DocumentsApi(ctx, parts)
}
