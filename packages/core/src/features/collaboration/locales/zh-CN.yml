commands:
  agentdir.requests:
    description: 列出你在这里尚未完成的请求；管理员可以看到所有人的
    messages:
      none: 没有尚未完成的请求。
      line: '#{id} {memberName}：{text}'
      line-with-images: '#{id} {memberName}：{text}（{count} 张图片）'
  agentdir.requests.list:
    description: 列出你在这里尚未完成的请求；管理员可以看到所有人的
  agentdir.requests.withdraw:
    description: 按编号撤回一条请求
    messages:
      withdrawn: '已撤回请求 #{id}。'
      unknown: 请提供 agentdir.requests 列出的编号。
      not-yours: 只有提出者或管理员才能撤回这条请求。
  agentdir.finish:
    description: 结束本次协作，直到有新的请求
    messages:
      done: 协作已结束。在有人提出新请求之前，智能体不会再做任何修改。
      done-with-rest: 已撤回你的请求。其他人还有 {count} 条请求，协作继续。
      not-yours: 其他人还有尚未完成的请求，只有管理员才能结束协作。

agentdir:
  collaboration:
    'off': 这个智能体不记录请求：它的 agent.acl 里没有 collaboration 块。
    next: 接下来：
    full:
      member: 这条消息没有记为请求：你尚未完成的请求已达上限（{perMember} 条）。可以用 agentdir.requests 查看，用 agentdir.requests.withdraw 撤回。
      channel: 这条消息没有记为请求：这里尚未完成的请求已达上限（{perChannel} 条）。请等完成一些之后再提。
