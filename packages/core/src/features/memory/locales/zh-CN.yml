commands:
  agentdir.memory:
    description: 查看智能体在这里记下的关于你的内容
    options:
      channel: 查看关于本频道的记录
    messages:
      none: 没有任何记录。
  agentdir.memory.list:
    description: 查看智能体在这里记下的关于你的内容
    options:
      channel: 查看关于本频道的记录
  agentdir.memory.forget:
    description: 按编号删除你的一条记录，或用 all 全部删除
    options:
      channel: 删除关于本频道的记录（管理员）
    messages:
      admins-only: 只有管理员能删除频道的记录。
      which: 请给出 agentdir.memory 列出的编号，或“全部”。
      erased: 已删除 {count} 条记录。
