commands:
  agentdir.memory:
    description: 查看智能体在这里记下的关于你的内容
    options:
      channel: 查看关于本频道的记录
      page: 页码
    messages:
      none: 没有任何记录。
  agentdir.memory.list:
    description: 查看智能体在这里记下的关于你的内容
    options:
      channel: 查看关于本频道的记录
      page: 页码
  agentdir.memory.forget:
    description: 按编号删除你的一条记录，或用 all 全部删除
    options:
      channel: 删除关于本频道的记录（管理员）
    messages:
      admins-only: 只有管理员能删除频道的记录。
      which: 请给出 agentdir.memory 列出的编号，或“全部”。
      erased: 已删除 {count} 条记录。
  agentdir.memory.all:
    description: 查看或删除所有聊天中保存的关于你的内容
    options:
      erase: 全部删除，无法恢复
      page: 页码
    messages:
      kept: 所有聊天中关于你的内容：记录 {notes} 条，提醒 {reminders} 个，脚本保存的数据 {state} 项。
      in-private: 这里只列出来自本群的内容。私聊发送这条指令可以查看其余内容。
      to-erase: 要永久删除以上全部内容（包括游戏的积分和进度），请发送 agentdir.memory.all -e
      erased: 已从所有聊天中删除：记录 {notes} 条，提醒 {reminders} 个，脚本保存的数据 {state} 项。
      besides: 这条指令不能删除聊天历史、机器人的运行记录和你的 token 用量，它们会按机器人管理者的设置到期清除；也不能删除群里共用的内容（频道的记录、请求、文档、脚本的文件和共用数据）和备份。如有需要，请联系机器人的主人。
      note: 记录（{agent}，{channel}）：{text}
      reminder: 提醒（{agent}，{channel}）：{text}（{time}）
      state: 脚本数据（{agent}）：{key} = {value}
agentdir:
  memory:
    page: 第 {page} 页，共 {pages} 页。在指令后加上 -p {next} 查看下一页。
_errors:
  no-note: 没有这条记录。它可能已被修改或删除，请重新获取列表。
  bad-note: 一条记录必须有 1 到 {max} 个字符。
