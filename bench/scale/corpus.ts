// Generated skills and MCP tools. Their wording repeats; what matters is their size.
import type { Files } from '../../tests/support/files'

const SUBJECTS = 'invoice ticket event poll raid recipe playlist article quiz order'.split(' ')
const ACTIONS = 'create review summarize translate schedule archive export merge share audit'.split(
  ' ',
)
const STEPS = 8

function topicOf(index: number) {
  const subject = SUBJECTS[index % SUBJECTS.length]!
  const action = ACTIONS[Math.floor(index / SUBJECTS.length) % ACTIONS.length]!
  return { subject, action }
}

function skillText(name: string, index: number): string {
  const { subject, action } = topicOf(index)
  const description =
    index % 2
      ? `当群成员想要处理 ${subject}（${action}），或询问相关进度、规则和历史记录时使用。包含操作步骤、回复格式，以及信息不全时该如何追问。`
      : `Use when a member wants to ${action} the group's ${subject}, or asks about its progress, rules or history. Covers the steps, the format of the reply and what to ask when details are missing.`
  const step =
    index % 2
      ? `先确认成员指的是哪一个 ${subject}，再核对负责人、日期和当前状态。信息不全时只问一个问题，不要猜测。完成后用两三句话说明改了什么，以及下一步由谁来做。`
      : `Confirm which ${subject} the member means, then check its owner, date and present state. If something is missing, ask one question and do not guess. Afterwards say in two or three sentences what changed and who acts next.`
  const steps = Array.from({ length: STEPS }, (_, number) => `## ${number + 1}\n\n${step}`)
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${steps.join('\n\n')}\n`
}

/** Each in a folder of its own, and every other one in Chinese. */
export function skillFiles(count: number): Files {
  const files: Files = {}
  for (let index = 0; index < count; index++) {
    const { subject, action } = topicOf(index)
    const name = `${action}-${subject}-${index}`
    files[`skills/${name}/SKILL.md`] = skillText(name, index)
  }
  return files
}

export function mcpTools(count: number) {
  return Array.from({ length: count }, (_, index) => {
    const { subject, action } = topicOf(index)
    return {
      name: `${action}_${subject}`,
      description: `Use this to ${action} one ${subject} in a workspace. Returns its id, state and address. Fails if the workspace is read-only.`,
      inputSchema: {
        type: 'object',
        properties: {
          workspace: { type: 'string', description: 'The name or id of the workspace' },
          title: { type: 'string', description: `The title of the ${subject}` },
          state: {
            type: 'string',
            enum: ['draft', 'open', 'closed'],
            description: 'Default: open',
          },
          labels: { type: 'array', items: { type: 'string' }, description: 'Labels to apply' },
        },
        required: ['workspace', 'title'],
      },
    }
  })
}
