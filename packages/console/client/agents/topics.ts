import type { Topic } from 'koishi-plugin-agentdir'

/** All that an agent's card or summary depends on. */
export const AGENT_TOPICS: Topic[] = [
  'agents',
  'bindings',
  'channels',
  'grants',
  'holds',
  'host',
  'mcp',
  'schedules',
]
