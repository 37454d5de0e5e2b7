import { Schema } from 'koishi'
import { listExamples, stageExample } from '../setup/examples'
import { listModels, type ServiceForm, setModel } from '../setup/model'
import {
  type AccountForm,
  connect,
  disconnect,
  listAccounts,
  type Platform,
  PLATFORMS,
} from '../setup/platforms'
import { PRESET_NAMES } from '../setup/presets'
import { progressOf } from '../setup/progress'
import { type Argument, call, text } from './call'

const typed = Schema.string().default('')
const platform: Argument<Platform> = Schema.union(PLATFORMS).required()
const serviceForm: Argument<ServiceForm> = Schema.object({
  preset: Schema.union(PRESET_NAMES).required(),
  baseURL: typed,
  apiKey: typed,
})
const accountForm: Argument<AccountForm> = Schema.object({
  account: typed,
  secret: typed,
  endpoint: typed,
  sandbox: Schema.boolean().default(false),
})

export const SETUP_CALLS = {
  setupProgress: call([], ({ ctx }) => progressOf(ctx)),
  listModels: call([serviceForm], ({ ctx, locale }, form) => listModels(ctx, form, locale)),
  setModel: call([serviceForm, text], ({ ctx, locale }, form, model) =>
    setModel(ctx, form, model, locale),
  ),
  listExamples: call([], ({ ctx, config }) => listExamples(ctx, config.examples)),
  stageExample: call([text], async ({ ctx, config, agentdir }, name) => {
    const id = await stageExample(ctx, config.examples, name)
    return { id, items: await agentdir.staging.items(id) }
  }),
  listAccounts: call([], ({ ctx }) => listAccounts(ctx)),
  connectAccount: call([platform, accountForm], ({ ctx }, platform, form) =>
    connect(ctx, platform, form),
  ),
  disconnectAccount: call([platform], ({ ctx }, platform) => disconnect(ctx, platform)),
}
