import type { enUS } from './en-US'

export const zhCN: typeof enUS = {
  notes: {
    'error.unknown':
      '{file} 不是角色卡（PNG、CHARX 或 JSON）、ChatLuna 预设（YAML）或 AstrBot 人格（JSON）。如果它确实是，请另存为 UTF-8 编码。',
    'error.syntax': '{file} 不是有效的 {language}：{reason}',
    'error.no-card':
      '{file} 只是图片，里面没有角色卡。聊天软件和修图软件会去掉角色卡数据，请使用原始文件。',
    'error.damaged-card': '{file} 中的角色卡已损坏或不完整，请重新下载。',
    'error.archive':
      '{file} 是没有 card.json 的压缩包，不是 CHARX 角色卡。如果其中是智能体或技能，请用 agentdir install。',
    'error.card-too-large': '{file} 中的角色卡超过了 {limit} 的上限。',
    'error.empty': '{file} 中没有提示词、描述或其他可用来生成智能体的文字。',
    'error.too-much-lore': '世界书有 {count} 个条目，最多只能导入 {limit} 个。',
    picture: '图片未导入。',
    assets: '压缩包中的图片、声音等其他 {count} 个文件未导入。',
    'user-prompt': 'format_user_prompt 的文字已写入 instructions.md，不再随每条消息重复。',
    'damaged-chunk': '角色卡的“{list}”数据已损坏，改用了另一份。',
    'newer-version': '角色卡的格式版本是 {version}，已按第 3 版读取。',
    fields: '以下字段未导入：{list}。',
    'other-personas': '只导入了第一个人格。请把以下人格各存为一个文件：{list}。',
    greeting: '开场白只作为风格示例，不会在对话开始时发送。',
    dialogue: '预设对话成为指令中的示例，不再是聊天记录。',
    standing: '历史后指令和作者注释已写入 instructions.md，位于对话之前，不再插入对话之中。',
    user: '用户占位符已替换为“{user}”，指正在说话的人。',
    name: '机器人名称占位符已替换为“{list}”。如果它另有名字，请修改 instructions.md 和 agent.acl。',
    'preset-name': '预设名“{list}”未导入，智能体使用预设中的昵称。',
    'reply-format':
      '提示词要求输出只有 ChatLuna 伪装插件才能解析的标签：{list}。请从 instructions.md 中删去相关段落，否则回复中可能出现这些标签。',
    'placeholders-kept': '以下占位符不会被填充，已原样保留：{list}。',
    'placeholders-described':
      '以下占位符已替换为说明文字，指引模型查看当前的日期、时间或账号：{list}。',
    'placeholders-fixed': '以下随机选择已固定为第一项：{list}。',
    comments: '文字中的注释和隐藏关键词未导入。',
    'lore-keyed': '{count} 个世界书条目已放入 knowledge/lore/，由关键词触发。',
    'lore-searched': '{count} 个世界书条目没有可用的关键词，只能由智能体自行搜索。',
    'lore-budget':
      '为了放得下最长的条目，每轮的设定预算已设为 {tokens} 个 token，即 agent.acl 中的 lore_tokens。',
    'lore-rules': '世界书的位置、深度、概率、预算、递归、装饰器等其他规则未导入。',
    'lore-patterns': '以下关键词是正则表达式，未导入，请改写成词语：{list}。',
    'lore-disabled': '以下世界书条目已停用，其文件中写有 enabled: false：{list}。',
    moved: 'instructions.md 最多 {limit}，放不下“{title}”，已移至 {file}。',
    cut: 'instructions.md 最多 {limit}，放不下完整的“{title}”，后面的部分已移至 {file}。',
  },
  wording: {
    user: '用户',
    role: (name: string): string => `你是${name}。请始终保持这个角色。`,
    whoIsUser: '“用户”指正在和你说话的人。在群聊里，这个人会变。',
    search:
      '关于你和你所在世界的更多设定在知识库里。聊到这里没有说明的人物、地点、事件或名词时，先调用 `searchKnowledge` 再回答。',
    changing: {
      date: '（系统给出的今天的日期）',
      weekday: '（系统给出的今天是星期几）',
      time: '（最新一条消息的时间）',
      userId: '（发言者的 ID）',
      botId: '（你自己账号的 ID）',
    },
    entry: '设定',
    titles: {
      system: '指令',
      description: '角色描述',
      personality: '性格',
      scenario: '场景',
      standing: '始终牢记',
      greeting: '开场白（风格示例）',
      examples: '对话示例（并未真正发生）',
    },
  },
}
