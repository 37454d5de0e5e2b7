// What 0.1.0 knew. It let any other name pass, so an agent that loads may already use one for a
// purpose of its own. Only the names here can therefore refuse an agent. Never add to these lists.

/** A script cannot have one of these names. It may have that of any newer inner tool. */
export const RESERVED_NAMES = words(
  'read grep glob ls search write edit state document http command',
)

/** The keys of each block. `permissions` refused any other key, and so may go on refusing. */
const BLOCKS = new Map<string, readonly string[] | undefined>([
  ['agent', words('description model tool_budget timezone eval_tools')],
  ['budget', words('agent channel member')],
  ['collaboration', words('enabled per_member per_channel idle_timeout wait_timeout')],
  ['events', words('enabled gather channels prompt script')],
  ['http', words('enabled headers')],
  ['mcp_servers', words('enabled tool_timeout_secs direct transport command args env url headers')],
  ['memory', words('enabled')],
  ['permissions', undefined],
  ['reminders', words('enabled per_member per_channel')],
  ['schedules', words('enabled cron timezone missed context channels direct prompt script')],
  ['scripts', words('enabled description allowed_tools inputs command path')],
  ['uses', words('bridges commands')],
  ['will', words('names keywords follow_up cooldown max_per_hour quiet_hours ambient')],
])
const INPUT_KEYS = words('type enum default description required')
const TRANSPORT_KEYS = words('type command args env url headers')

export function isNewerBlock(kind: string): boolean {
  return !BLOCKS.has(kind)
}

/** Whether a key was added to a block, or to an object in it, that 0.1.0 had. */
export function isNewerSetting(kind: string, key: string): boolean {
  return keysOf(kind)?.includes(key) === false
}

function keysOf(kind: string): readonly string[] | undefined {
  if (kind.startsWith('scripts.inputs.')) return INPUT_KEYS
  return kind === 'mcp_servers.transport' ? TRANSPORT_KEYS : BLOCKS.get(kind)
}

function words(text: string): readonly string[] {
  return text.split(' ')
}
