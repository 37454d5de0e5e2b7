import { ACCESS_CALLS } from './access'
import { AGENT_CALLS } from './agents'
import { CHANNEL_CALLS } from './channels'
import { DOCUMENT_CALLS } from './documents'
import { DATA_CALLS } from './data'
import { FILE_CALLS } from './files'
import { LEDGER_CALLS } from './ledger'
import { SETTINGS_CALLS } from './settings'
import { SETUP_CALLS } from './setup'
import { SHARING_CALLS } from './sharing'
import { TASK_CALLS } from './tasks'
import { TRANSFER_CALLS } from './transfers'
import { TRIAL_CALLS } from './trials'

export type { Call, CallContext } from './call'

/** All that the page can call. Each entry is served as the listener `agentdir/<name>`. */
export const CALLS = {
  ...ACCESS_CALLS,
  ...AGENT_CALLS,
  ...CHANNEL_CALLS,
  ...DOCUMENT_CALLS,
  ...DATA_CALLS,
  ...FILE_CALLS,
  ...LEDGER_CALLS,
  ...SETTINGS_CALLS,
  ...SETUP_CALLS,
  ...SHARING_CALLS,
  ...TASK_CALLS,
  ...TRANSFER_CALLS,
  ...TRIAL_CALLS,
}
