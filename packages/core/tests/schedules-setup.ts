import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

export const GROUP = { channelId: 'group' }
/** Long enough for the scheduler to have looked at the clock. */
export const TICK_MS = 400

export function agentWith(schedule, source = "const run = () => 'tick'") {
  const files = scriptAgent(source, ['state', 'slow'], 'command = "job"')
  const acl = `${files['agent.acl']}\nuses { bridges = ["slow"] }\n${schedule}`
  return { gm: { ...files, 'p.md': 'Say hello.', 'agent.acl': acl } }
}
export const hourly = (more = '') =>
  `schedules "chime" { cron = "0 * * * *"  script = "job"  ${more} }`

export async function start(
  agents,
  { bindings = [{ agent: 'gm', channelId: 'group' }], config = {}, ...options } = {},
) {
  const suite = await startSuite({
    agents,
    config: { bindings, trusted: ['gm'], ...config },
    ...options,
  })
  const runs = async () => {
    const rows = await suite.app.database.get('agentdir_run', {}, { sort: { slot: 'asc' } })
    return rows.map(
      ({ slot, outcome }) => `${new Date(slot).toISOString().slice(11, 16)} ${outcome}`,
    )
  }
  const settled = (count) =>
    until(async () => (await runs()).filter((run) => !/running/.test(run)).length >= count)
  await until(
    async () => (await suite.app.database.get('agentdir_setting', { kind: 'schedule' })).length,
  )
  return { ...suite, runs, settled }
}
