import type { Context } from 'koishi'
import type { Snapshot } from '../kernel/agents/snapshot'
import type { ToolSet } from '../kernel/gate/toolbox'
import type { Kernel } from '../kernel/kernel'
import * as applicants from './applicants'
import * as bridges from './bridges'
import * as bubbles from './bubbles'
import * as code from './code'
import * as collaboration from './collaboration'
import * as command from './command'
import * as documents from './documents'
import * as draw from './draw'
import * as events from './events'
import * as feeds from './feeds'
import * as files from './files'
import * as handoff from './handoff'
import * as history from './history'
import * as http from './http'
import * as knowledge from './knowledge'
import * as longReplies from './long-replies'
import * as mcp from './mcp'
import * as memory from './memory'
import * as models from './models'
import * as moderation from './moderation'
import * as reminders from './reminders'
import * as schedules from './schedules'
import * as skills from './skills'
import * as state from './state'
import * as stickers from './stickers'
import * as triggers from './triggers'
import * as uploads from './uploads'
import * as web from './web'
import * as webhooks from './webhooks'

/** A feature may use those before it. The model is given their tools in this order. */
const FEATURES = {
  skills,
  code,
  files,
  knowledge,
  uploads,
  http,
  command,
  bridges,
  mcp,
  state,
  schedules,
  reminders,
  memory,
  history,
  events,
  feeds,
  applicants,
  triggers,
  collaboration,
  documents,
  web,
  moderation,
  draw,
  handoff,
  webhooks,
  models,
  // A reply's text passes through these in this order.
  stickers,
  longReplies,
  bubbles,
}

/** What each feature offers to later ones, and to `ctx.agentdir`. */
export type Features = {
  [Name in keyof typeof FEATURES]: ReturnType<(typeof FEATURES)[Name]['apply']>
}

/** What a feature's `index.ts` exports. */
interface Feature {
  tools?: ToolSet<never>
  /** What its hook `brief` adds to the instructions, in a channel where all of it applies. */
  rulesFor?: (agent: Snapshot) => string | undefined
  apply: (ctx: Context, kernel: Kernel, earlier: Features) => unknown
}

/** The tools of every feature, to describe them without a running bot. */
export const TOOL_SETS = Object.values<Feature>(FEATURES).flatMap(({ tools }) => tools ?? [])

/** The rules that the features give an agent, likewise. */
export function rulesFor(agent: Snapshot): string[] {
  return Object.values<Feature>(FEATURES).flatMap((feature) => feature.rulesFor?.(agent) ?? [])
}

/** Loads each feature as a plugin of its own, so that Koishi undoes whatever it registers. */
export function addFeatures(parent: Context, kernel: Kernel): Features {
  const features = {} as Features
  for (const [name, { apply }] of Object.entries<Feature>(FEATURES)) {
    parent.plugin({
      name: `agentdir/${name}`,
      apply: (ctx) => void Object.assign(features, { [name]: apply(ctx, kernel, features) }),
    })
  }
  return features
}
