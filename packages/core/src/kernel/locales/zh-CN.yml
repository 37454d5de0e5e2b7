_config:
  root: 存放智能体的文件夹，每个子文件夹是一个智能体。可填相对于应用目录的路径或绝对路径。
  bindings:
    $description: 哪个智能体负责哪些频道。条件最具体的规则生效，留空的字段不作限制。
    agent: 智能体的文件夹名。插件运行后即可从列表中选择。
    platform: 平台，如 `onebot`、`qq`、`discord` 或 `sandbox`。
    channelId: 群号或频道 ID。
    guildId: 服务器 ID。
    selfId: 机器人自己的账号。
    model: 智能体在这些频道使用的模型，优先于其文件夹中的设置。
    note: 在这些频道里追加到智能体指令后面的说明。
    direct:
      $description: 聊天类型。
      $inner:
        - 不限
        - 仅私聊
        - 仅群聊
  operators: 除 4 级权限用户外，还有谁可以使用全部 `agentdir` 指令。格式为 `平台:ID`，如 `onebot:123456`；发送 `agentdir` 指令可以查看自己的 ID。
  trusted: 这些智能体申请的一切（HTTP 主机、环境变量、指令、桥接、MCP 服务器）都无需批准。请只填写你自己编写的智能体。
  webPrivateHosts: 允许带有 `web {}` 的智能体打开哪些内网主机的链接，例如 `192.168.1.5:8080`。任何成员都能借此读到其中的内容。
  permissions:
    $description: 谁可以使用哪些工具。这里的规则优先于智能体文件夹中的规则。
    agent: 智能体。留空表示全部。
    tool: 工具或脚本名，`*` 表示任意文字。
    who: '`everyone`、`admin`、`nobody`、`schedule`、`authority:3` 或用户 ID。'
    confirm:
      $description: 每次调用是否需要在聊天中确认。
      $inner:
        - 不需要
        - 由管理员或上面列出的人确认
        - 由发起者确认
  budget:
    $description: 每日 token 和费用上限。智能体的文件夹只能调低，不能调高。
    agent: 每个智能体。
    channel: 每个智能体在每个频道。
    member: 每位成员在每个智能体。
    money:
      $description: 每日费用上限，以货币代码（如 `CNY`、`USD`）为键。只计入在宿主中以该货币定价的模型。
      agent: 每个智能体。
      channel: 每个智能体在每个频道。
      member: 每位成员在每个智能体。
  rateLimit:
    $description: 每位成员每分钟在一个频道中的请求上限。
    messages: 发给智能体的消息。
    commands: 脚本指令。
  sendLimit:
    $description: 机器人发送消息的上限。刷屏的账号会被平台封禁。
    reply: 一次回复最多发送的消息条数。
    minute: 一个账号每分钟最多发送的消息条数。不填时，QQ 和 Discord 为 60 条，其他平台不限。
  confirmTimeout: 确认请求无人回应多少秒后视为拒绝。
  ledger:
    $description: 决策与对话轮次的记录，其中包含成员的消息。
    keepDays: 保留天数。
    maxMegabytes: 最大占用空间（MiB）。
  documents:
    $description: 智能体与成员共同编辑的文档，保存在数据库中。
    keepDays: 一个会话的文档闲置这么多天后，会收到 14 天后删除的通知。0 表示永久保留。
    maxMegabytes: 所有文档及其撤销记录的最大占用空间（MiB）。
  scheduleConcurrency: 最多同时执行多少个定时任务。
  poll: 定时检查文件改动。如果保存后没有生效（常见于挂载到 Docker 的目录），请开启此项。

_agentChoice:
  other: 其他名称
_settings:
  line: '{path}：{what}'
  line-with-guess: '{path}：{what}是不是想写“{meant}”？'
  unknown: 没有这个配置项，它不起作用。
  emptied: 这一项是空的。不符合说明中格式的值会被配置表单丢弃。
  closed: 改正这条规则之前，任何人都不能使用“{tool}”。
  unbound: 改正之前，这条绑定不服务任何频道。
  no-platform: '“{user}”不会让任何人成为机器人管理者。请在前面写上平台，如 "onebot:123456"；发送 agentdir 可以看到你自己的写法。'
  no-user: 这一项是空的。请写上平台和 ID，如 "onebot:123456"，或删除它。
  not-a-name: 这里应填一个智能体的名称（加引号），而不是 {found}。
  no-agent: 没有智能体“{agent}”，这条规则不起作用。

_oneOrMore:
  $inner:
    - 一个
    - 多个

commands:
  agentdir:
    description: 管理智能体
    messages:
      overview: |-
        群管理员可用：agentdir.status、.why、.usage、.stop、.mute、.pause、.resume、.schedule
        机器人管理者可用：agentdir.list、.bind、.unbind、.reload、.approve、.revoke
        管理者是 4 级权限用户，或插件配置的 operators 中列出的用户。你的 ID 是 {user}。
  agentdir.about:
    description: 查看常用指令和你的 ID
  agentdir.list:
    description: 列出所有智能体
  agentdir.reload:
    description: 重新加载一个或全部智能体
  agentdir.status:
    description: 查看本频道的智能体及其问题
    messages:
      contents: 技能 {skills} 个，模块 {builtins} 个，脚本 {scripts} 个。
      commands: 指令：{commands}
      model: 模型：{model}
  agentdir.bind:
    description: 指定本频道的智能体
  agentdir.unbind:
    description: 解除本频道的智能体
    messages:
      again: 再执行一次 agentdir.unbind，本频道就不再使用任何智能体。
  agentdir.approve:
    description: 批准智能体的申请
    options:
      list: 只查看待批准的内容
    messages:
      nothing: '{name} 没有待批准的申请。'
      done: '{name} 现在可以：'
  agentdir.revoke:
    description: 撤销对智能体的全部批准
    messages:
      done: 已撤销对 {name} 的全部批准。
      trusted: '{name} 在配置的 trusted 列表中。要撤销批准，请把它从列表中移除。'
  agentdir.stop:
    description: 终止本频道正在进行的回复
    messages:
      done: 已终止。
      idle: 本频道没有正在进行的回复。
  agentdir.mute:
    description: 让智能体在本频道安静一段时间
    messages:
      bad-duration: 请给出不超过一年的时长，例如：agentdir.mute 10分钟
  agentdir.pause:
    description: 在本频道停用智能体
  agentdir.resume:
    description: 解除本频道的停用或静音
  agentdir.usage:
    description: 查看今日用量
    messages:
      heading: '{agent} 今日（{zone}）已用 token：'
      agent: 全部频道：{used} / {cap}
      channel: 本频道：{used} / {cap}
      member: 你：{used} / {cap}
      money: '- {used}'
      capped-money: '- {used} / {cap}'
      estimated: ≈ 表示估算值：模型服务没有报告某些请求的 token 数。
      partial: 有些请求没有价格，实际费用更高。
  agentdir.why:
    description: 解释本频道最近一次决定和最近一轮回复
    messages:
      nothing: 本频道没有记录。
      spoke: '{time}：回应了 {name} 的消息，因为{reason}。'
      settling: 正在等 {name} 把话说完。
      waited: '{time}：没有回应 {name}，因为{reason}。'
      judged: '裁判模型对 {name} 在 {time} 的消息的看法：{why}'
      turn: '{time}：最近一轮由 {name} 发起，{outcome}。{delivery}消耗 {tokens} token。'
      cost: 费用：{cost}
      cut: 回复太长，有 {0} 条消息没有发送。
      by-trigger: 这一轮由触发器“{0}”发起。
      trigger-answered: 触发器“{name}”处理了这条消息。
      trigger-cooldown: 这条消息符合触发器“{name}”，但它还在冷却中。
      trigger-loop: 这条消息符合触发器“{name}”，但该成员已连续得到太多次回复。
      origin-event: 事件
      origin-reminder: 提醒
      origin-schedule: 定时任务
      origin-service: 插件
      origin-trigger: 触发器
      origin-feed: 订阅源
      origin-webhook: Webhook

agentdir:
  locale: zh-CN
  gave-up: 这件事我没能完成。请再问一次，或者拆成几步。
  cut-off: 我刚刚重启了，没来得及回答。请再问一次。
  rebound: 我在这里的设置刚刚改了，没来得及回答。请再问一次。
  waited-too-long: '{name}，我刚才在忙别人的事，没顾上你，请再问一次。'
  stopped-with-others: 管理者中止了我的回答，刚才的几条消息不会有回复了。如有需要，请再问一次。
  taking-a-break: 这段对话连着聊了很久，我先休息一分钟。
  no-agents: 还没有智能体。请在智能体目录中新建一个文件夹，并放入 instructions.md。
  unknown-agent: 没有名为“{name}”的智能体。现有：{names}
  more-problems: ……还有 {count} 个，可用 agentdir check 查看全部。
  binding:
    none: 本频道没有智能体。
    chat: 本频道由 {agent} 负责（为此频道单独指定）。
    parent: 本子区由 {agent} 负责（跟随所在频道）。
    configuration: 本频道由 {agent} 负责（来自配置）。
    overrides: 本频道单独设置了：{settings}
  health:
    good: '{name}：运行中'
    flawed: '{name}：运行中，有 {count} 个问题'
    stale: '{name}：文件有错误，正在运行上一个正常版本，重启后将停止'
    broken: '{name}：文件有错误，未运行'
  which-agent: 请指定智能体。现有：{names}
  pending: 管理者执行“agentdir.approve {name}”之后，它还可以：
  request:
    join-request: '- 在没有管理员在场时同意或拒绝入群申请，每个群每小时最多 {perHour} 条'
    hand-off: '- 请求人工处理，每小时最多 {perHour} 次：@ 群管理员或私聊管理者（首选：{to}）'
    bridge: '- 调用桥接 {name}'
    moderation: '- 禁言、移出群成员，撤回其消息，处理入群申请，可下令的人：{who}'
    self-moderation: '- 没有管理员在场时，自行处置引发其触发器或事件的人（{actions}）：每群每小时最多 {perHour} 次，禁言最长 {longestMuteMinutes} 分钟'
    command: '- 执行指令 {name}'
    http: '- 向 {name} 发送请求'
    feed: '- 关注位于 {url} 的订阅 {name}，并发送其中的新内容'
    web: '- 打开成员或工具给出的公网链接'
    draw: '- 画图，费用由你承担：每位成员每天 {per_member} 张，无成员发起时每个聊天每天 {without_member} 张'
    mcp: '- 使用位于 {target} 的 MCP 服务器 {name}'
    webhook: '- 接收发到本机器人 {path} 的推送并发言，每分钟至多 {perMinute} 次'
    program: '- 在本机运行任意代码（MCP 服务器 {name}）：{target}'
    variables: ，并使用环境变量 {variables}
  hold:
    none: 智能体可以在本频道发言。
    paused: 智能体已在本频道停用，执行 agentdir.resume 可恢复。
    muted: 智能体在本频道静音至 {until}。
  confirm:
    call: '{agent} 想调用 {tool}。'
    call-does: '{agent} 想调用 {tool}：{does}'
    input: '{label}：{shown}'
    described: '{description}（{name}）'
    'on': 是
    'off': 否
    nothing: （空）
    does:
      evalJsCode: 运行模型写的代码。
      runScript: 运行它的一个脚本。
      loadSkill: 读取它的一项技能。
      searchKnowledge: 查找它的资料。
      searchChat: 查找这里以前的聊天。
      preparePublish: 提请发布一份文档。
      reminder: 设置、修改、列出或取消提醒。
      memory: 修改它的记忆。
      postUpdate: 在这里发布进度。
      openLink: 打开一个链接。
      drawPicture: 画一张图并发到这里。
      read: 读取文件。
      grep: 在文件中查找内容。
      glob: 按名称查找文件。
      ls: 列出文件。
      search: 搜索文件。
      write: 写入、覆盖或删除文件。
      edit: 修改文件中的文字。
      state: 读取或修改保存的数据。
      document: 读取或修改共享文档。
      http: 向一个网址发送请求。
      command: 执行机器人的一条指令。
      moderateGroup: 管理本群的成员。
      group.mute: 禁言这位成员。
      group.unmute: 解除这位成员的禁言。
      group.kick: 把这位成员移出本群。
      group.recall: 撤回这位成员的消息。
      group.requests: 列出待处理的入群申请。
      group.approve: 同意此人入群。
      group.decline: 拒绝此人的入群申请。
      answerJoinRequest: 处理此人的入群申请。
      callPerson: 请管理员或管理者来处理。
      group.members: 列出群成员。
    inputs:
      duration: 时长
      message: 消息
      action: 操作
      args: 参数
      body: 请求内容
      code: 代码
      content: 内容
      file_path: 文件
      old_string: 原文
      new_string: 改为
      op: 操作
      headers: 请求头
      inputs: 输入
      key: 键
      member: 成员
      method: 方法
      name: 名称
      options: 选项
      path: 文件
      pattern: 匹配式
      post_pictures: 发出图片
      prompt: 描述
      query: 查询
      repeat: 重复
      text: 文字
      url: 网址
      value: 值
      when: 时间
    ask-admin: |-
      请管理员在 {seconds} 秒内回复“确认 {code}”或“取消 {code}”。
    ask-listed: |-
      请有权限的人在 {seconds} 秒内回复“确认 {code}”或“取消 {code}”。
    ask-one: |-
      请 {name} 在 {seconds} 秒内回复“确认 {code}”或“取消 {code}”。
    which: 请附上仍在等待确认的编号。
    not-yours: 你不能确认这项操作。
    operator-approved: 管理者已同意调用 {tool}（{code}）。
    operator-declined: 管理者已拒绝调用 {tool}（{code}）。
  over-budget:
    agent: 我今天的 token 额度用完了，指令仍然可用。
    channel: 本频道今天的 token 额度用完了，指令仍然可用。
    member: '{name}，你今天的 token 额度用完了，指令仍然可用。'
  reasons:
    direct: 这是私聊
    mention: 消息 @ 了机器人
    quote: 消息引用了机器人
    name: 消息里有智能体的名字
    follow-up: 刚刚回答过对方
    burst: 智能体正在等对方把话说完
    keyword: 消息里有关键词
    ambient: 智能体想参与聊天
    muted: 智能体在本频道被静音
    paused: 智能体在本频道被停用
    trigger: 消息已由触发器处理
    not-addressed: 消息不是对智能体说的
    not-willing: 消息不是对智能体说的，它这次也不想插话
    between-others: 两位成员正在互相交谈
    judge: 裁判模型认为值得插话
    judge-declined: 裁判模型认为不必插话
    judge-failed: 裁判模型没有给出结论
    judge-resting: 裁判模型正忙，或这一分钟内已问过足够多次
    unjudged: 当时没有询问裁判模型
    from-bot: 消息来自机器人，且不是对智能体说的
    bot-limit: 已经连续回答了机器人太多次
    loop: 对话一直没有停顿，像是两个机器人在互相回复
    rate-limit: 对方这一分钟内问得太频繁
    busy: 消息不是对智能体说的，而它正忙
    quiet-hours: 现在是智能体的免打扰时段
    cooldown: 智能体刚刚发过言
    hourly-cap: 智能体这一小时内主动发言的次数已满
    budget: 已达到每日 token 或费用上限
  moderated:
    request: 这条消息没有通过模型服务的内容审核，因此没有回答。
    instructions: 智能体的设定或某个工具的说明没有通过模型服务的内容审核。需要修改的那一行已写入机器人的日志。
    message: 有一条消息、昵称或引用没有通过模型服务的内容审核，今后不再发给模型。
    image: 有一张图片没有通过模型服务的内容审核，今后不再发给模型。
    answer: 模型之前写的部分内容没有通过模型服务的内容审核，今后不再发给模型。
    tool: 工具结果的部分内容没有通过模型服务的内容审核，今后不再发给模型。
    context: 笔记、事件或摘要的部分内容没有通过模型服务的内容审核，今后不再发给模型。
  outcomes:
    done: 已完成
    failed: 失败了
    aborted: 被中断
    stopped: 被管理员终止
    paused: 因停用而结束
    muted: 因静音而结束
    declined: 未被受理
    budget: 因达到每日上限而结束
    tool-budget: 因工具调用过多而结束
    repeated-failure: 因反复进行失败的调用而结束
    recalled: 因消息被撤回而停止
    repeated-send: 因重复发送同一消息而结束
    cut-off: 被重启打断
    rebound: 因频道的绑定改变而没有开始
    waited-too-long: 因排队太久而没有开始
    chose-silence: 以模型选择沉默结束
  deliveries:
    delivered: 回复已送达。
    failed: 回复未送达。
    silent: 没有回复。
    unconfirmed: 回复已交给宿主。
  call-outcomes:
    ok: '{ms} 毫秒'
    failed: 失败
    refused: 被拒绝
    unfinished: 未完成
  approvals:
    approved: ，由 {name} 确认
    declined: ，被 {name} 取消
    expired: ，超时未确认
    stopped: ，本轮结束前未确认
    undelivered: ，无法发起确认
  limits:
    maybe-not-joined: 如果本频道在 agentdir 未启用期间有过消息，则需要重启后才会生效。
    former-will: 重启之前，宿主仍会询问 agentdir 是否发言，因此本频道只回应 @ 和私聊。
    no-tools: 当前模型不支持工具调用，智能体只能聊天，无法运行脚本、读取技能或文件、搜索、保存笔记、设置提醒或使用 MCP。脚本指令仍然可用。请换用支持工具调用的模型。
    no-interrupt: 宿主无法中止模型请求。执行 agentdir.stop 后，进行中的请求仍会计费，但其回答不会发出。宿主可能会在日志中把被终止的回复记为失败。
    no-host: 没有宿主在运行，只有脚本指令可用。请启用 agentdir-host 或 YesImBot。
    not-joined: 宿主初始化本频道时还没有智能体，现在无法加入。重启或执行 yesimbot.session.archive 后生效。
    former-persona: 重启之前，宿主的提示词里会保留上一个智能体的设定。在此期间会告知模型该设定已被替换。
    host-persona: 宿主会在智能体的人设之外加上自己的人设。请把 koishi-plugin-agentdir 附带的中性 PERSONA.md 放到 data/yesimbot。
    frozen-prompt: 宿主只读取一次提示词和工具。重启之前，改动会作为附加说明发给模型，因此会多消耗 token。
    shared-history: 宿主在每个频道只有一份历史记录。上一个智能体的回复会被隐藏，但已被宿主写入摘要的内容无法隐藏。
    fixed-model: 宿主不支持为智能体单独指定模型，将使用宿主的模型。
    unknown-model: 宿主不认识智能体指定的模型，将使用宿主的模型。请检查 agent.acl 中的 model。
    no-screening: 宿主无法让模型审核入群申请，申请都会留给人工处理。请给这个事件改用 script，或改用 agentdir-host。
    no-judge: 宿主无法调用裁判模型，智能体不会主动插话。请用 ambient 代替 will.judge，或改用 agentdir-host。
    no-embedding: 宿主不提供嵌入模型，文档只按关键词搜索。
    no-image-model: 宿主没有可用的画图模型，智能体无法画图。请在 agentdir-host 中设置 imageModel，其服务类型须为 openai、openai-compatible 或 google。
    unknown-judge: 宿主不认识裁判模型，智能体不会主动插话。请检查 agent.acl 中的 will.judge。
    no-images: 宿主未开启图片输入，模型看不到工具返回的图片。
    no-prices: 宿主不提供价格，费用上限不起作用，只有 token 上限有效。请调低 token 上限，或改用 agentdir-host。
    no-model-care: 宿主不报告模型状态，被内容审核拦截后也不会自动恢复。请留意它的日志。
    own-pace: 宿主按自己的节奏发送分条消息，即使成员已经接着说话也会全部发完。表情包会先于文字发出。
    basic-reading: 宿主可能读不到合并转发、卡片和语音，不能搜索成员发的文件，也打不开其中的 PDF 和 Office 文档，消息时间按它自己的时区显示，已撤回的消息仍会留在它的文件里。
    uncapped-model: 费用上限没有覆盖这个智能体可能用到的全部模型。请在宿主的 models 设置中为它的模型、备用模型和识图模型填写价格。每种货币都需要单独设置上限。
    other-will: 本频道由其他回复策略决定是否发言，智能体的 will 设置不起作用。如果没有其他插件提供回复策略，重启即可恢复。
  reply-cut: （回复太长，其余内容没有发送。）
  sends-dropped: （要发的消息太多，本聊天有几条消息没能发出。）
  post-cut: ……（内容过长已截断，共 {0} 字）
  command:
    of-agent: '{agent} 的指令有：'
    refused: '{command} 未获许可。'
    too-fast: 指令太频繁了，请等一分钟。
    usage: 用法：{usage}
    failed: '{command} 执行失败，机器人的管理者可以在日志中查看原因。'
    failed-because: '{command} 执行失败：{reason}'
  schedule:
    outcomes:
      running: 执行中
      done: 已完成
      undelivered: 未送达
      failed: 失败
      interrupted: 被中断
      missed: 已错过
  bad-setting: '⚠ 配置项 {problem}'
  bad-settings: ⚠ 机器人的配置有问题，机器人管理者可以用这条指令查看。
  log:
    bad-setting: '配置项 {problem}'
    trigger-loop: '{agent}：触发器 {name} 暂不回复 {member}：对方不停地触发回复，像是另一个机器人。'
    schedule: '{agent}：定时任务 {name}（{channel}）{outcome}。{detail}'
    run: '{agent}：{channel} 中的一次运行 {name} {outcome}。{detail}'
    pending: '{agent} 申请使用 {names}。管理者执行“agentdir.approve {agent}”之前，这些功能保持关闭。'
    over-money: '{agent} 在 {channel} 达到每日上限（{scope}）：{used} / {cap}。'
    over-budget: '{agent} 在 {channel} 达到每日上限（{scope}）：{used} / {cap} token。'
    repeated-failure: '{agent} 在 {channel} 反复进行同一个失败的调用，本轮已被终止。'
    no-name: '无法查询 {id} 的名字：{reason}'
    no-roles: 无法获取服务器 {guild} 的管理员身份组：{reason}
    loaded: 已加载 {agent}。
    reloaded: 已重新加载 {agent}。
    removed: '{agent} 的文件夹已不存在。'
    not-loaded: '{agent} 的文件有错误，未运行。'
    kept-previous: '{agent} 有错误，继续运行上一个正常版本，重启后将停止。'
    diagnostic: '{agent}/{line}'
    limit: '{subject}：宿主限制 {limit}：{text}'
    tool-budget: '{agent} 在 {channel} 用完 tool_budget 后仍不断调用工具，本轮已被终止。'
    written-call: '{agent} 的模型在 {channel} 把工具调用写成了文本，该调用没有执行，也没有发出。如果经常发生，请换一个模型。'
    judge-failed: '{agent} 的裁判模型 {model} 没有给出结论，智能体因此没有插话：{reason}'
    link-refused: '{agent} 打开链接被拒绝：{reason}。要允许内网主机，请把它加入 webPrivateHosts。'
    too-many-tools: '{agent} 直接提供的工具超过了服务商的上限。以下工具不会直接提供给模型，但代码仍可调用：{tools}'
    script-failed: '{agent}/{file} 执行失败：{reason}'
    command-picture: '{agent} 没能发出指令 {command} 返回的图片：{reason}'
    reply-cut: '{agent} 在 {channel} 的一次回复超过了 {limit} 条消息，有 {cut} 条没有发送。对应的设置是 sendLimit.reply。'
    send-rate: '{account} 每分钟最多发送 {limit} 条消息，这条消息排队太久。对应的设置是 sendLimit.minute。'
    not-sent: 无法发送到 {channel}：{reason}
    no-parent: 无法确认 {channel} 是否为子区：{reason}
    no-such-agent: 绑定规则指定了智能体“{agent}”，但 {root} 中没有这个文件夹。

_errors:
  no-agent: 没有名为“{agent}”的智能体。
  not-loaded: 智能体“{agent}”无法加载，请先修复它的文件。
  bad-agent-name: “{agent}”不能用作智能体的名称。请使用不超过 40 个文字、数字或下划线，词与词之间可用连字符。
  name-taken: 已经有名为“{agent}”的智能体了，请换一个名称。
  name-configured: 配置的 bindings、permissions、trusted 或 only 中已经写了“{agent}”，改名后会作用于这个智能体。请先删去，或换一个名称。
  config-fixed: '{file} 中写了“{agent}”，但它是只读的、是代码，或名称来自变量，无法自动修改。请先从中删去这个名称，改名后再写入新名称。'
  cannot-rename: 无法移动“{agent}”的文件夹，未做任何改动：{reason}
  bad-identities: 无法读取 {file}（{reason}）。它记录着数据各属于哪个智能体，请从备份中恢复。
  state-changed: 这个值刚被脚本修改或删除了，请重新查看。
  state-full: 内容太大。一个值写成 JSON 后最多 {max} 字节，且不能超出状态的剩余配额。

  no-channel: 这不是有效的频道，需要提供 platform、channelId、selfId 和 direct。
  not-served: 这个频道没有智能体，请先绑定一个。
  bad-overrides: 频道只能设置这几项：{keys}。
  bad-query: 查询条件中的 {field} 无效。

  bad-id: 这不是有效的申请编号。
  trusted: “{agent}”在 trusted 名单中，全部申请都会自动获批。请先把它移出名单。
  not-asked: “{agent}”没有用到变量“{name}”。
  bad-value: 变量值须为一行，长度 1 至 {max} 个字符，且不含控制字符。
  no-earlier: 没有保存“{name}”以前的值。

  bad-argument: “{name}”的类型须为 {type}。
  bad-page: offset 和 limit 须为整数，且 limit 在 1 到 {max} 之间。
  no-turn: 这一轮已经结束。
  no-confirmation: 这项确认已有人处理，或已超时。
  offline: 该频道的机器人账号不在线。
  paused: 智能体已在该频道停用，请先恢复。
  muted: 智能体在该频道处于静音，请先恢复。

_ledger:
  bad-value: '“{name}”不能是 {value}。'
  no-record: 记录中没有这一轮。它可能已超出保留范围，或只是一次已经结束的等待。
  no-agent: 智能体“{agent}”已不存在或无法加载，无法试跑测试。
  quiet: 没有发言：{reason}。
  answered: 作出回应：{reason}。
  ended: 本轮{outcome}。
  undelivered: 回复未送达。
  refused: 对“{tool}”的调用被拒绝。
  running: 仍在进行。
  waiting: 正在等智能体空下来，或等成员把话说完。
  joined: 并入了先前消息发起的一轮。
  joined-and-lost: '并入了先前的一轮，可能没有得到回答。{ending}'
  judged: 裁判模型同意发言。
  background: 对话之外的用量，例如生成摘要、建立索引，或被重启打断的请求。
  test-name: 重现 {time} 的对话
  test-task: 这一轮由定时任务、事件、提醒、触发器、订阅源或 Webhook 发起，无法根据记录生成测试。要测试定时任务，请手写带有“wait”和“fires”的步骤。
  test-unfinished: 这一轮没有正常结束，测试无从重现。
  test-no-message: 记录中没有触发这一轮的消息。
  test-no-script: 测试可以单独运行脚本或代码，但不能单独运行“{tool}”。
  test-cut-message: 消息被截短或隐去了密钥，测试无法重现。
  test-cut-input: “{tool}”的输入被截短或隐去了密钥，测试无法重现。
  test-bad-name: 测试名最多 80 个字符，可用文字、数字、空格、点、“-”和“_”，并以文字或数字开头。
  test-not-quiet: 测试中会回复这条消息。当时的沉默取决于时机或所在频道（如冷却、暂停或预算），也可能是智能体后来改过。
  test-call-failed: 这一轮在测试中的结果不同。测试从空白状态开始，且没有网络、MCP 服务器和其他插件。“{tool}”在测试中失败：{reason}
  test-call-refused: 这一轮在测试中的结果不同：“{tool}”在测试中不可用。测试没有网络、MCP 服务器和其他插件。
  test-call-ok: 这一轮在测试中的结果不同：“{tool}”在测试中成功了，而当时没有。
  test-fails: 这一轮在测试中的结果不同。测试从空白状态开始，且没有网络、MCP 服务器和其他插件。{reason}
