_config:
  providers:
    $description: 提供模型的服务。
    id: 自定的简称，例如 `main`。
    type: 该服务使用的协议。
    baseURL: API 地址，例如 `http://localhost:11434/v1`。只有 `openai-compatible` 必须填写。
    apiKey: API 密钥。本地服务可以不填。
    vision: 该服务的模型能否识图。不设置时以 `imageInput` 为准，`deepseek` 则视为不能。
    concurrency: 同时进行的调用数上限，超出的调用排队等待。
    proxy: 是否使用 Koishi 的代理。`auto` 表示除本机和局域网外都使用。
  chatModel: 默认模型，格式为 `服务简称:模型名`，例如 `main:deepseek-chat`。
  fallbackModel: 其他模型调用失败时改用的模型。
  visionModel: 为不能识图的模型描述图片的模型。
  aliases: 模型的别名，例如用 `fast` 代表 `main:deepseek-chat`。
  models:
    $description: 单个模型的设置。
    model: 模型，格式为 `服务简称:模型名`。
    vision: 该模型能否识图。
    tools: 该模型能否调用工具。不能时只会聊天。
    temperature: 该模型的温度。
    maxOutputTokens: 该模型单次回答的 token 数上限。
  temperature: 回答的随机程度。不设置时由服务决定。
  maxOutputTokens: 单次回答的 token 数上限，包含思考过程。不设置时由服务决定。
  imageInput: 模型能否识图。模型或服务另有设置时以其为准。
  maxContextTokens: 单次请求大约可容纳的 token 数。超出时先略去旧的工具输出，再把较早的对话写成摘要。
  maxSteps: 每轮对话最多调用模型的次数。
  modelTimeout: 单次模型调用的时限（秒）。
  maxRetries: 遇到限流、服务端错误或网络故障时的重试次数。
  retentionDays: 历史记录和文件保留的天数。0 表示永久保留。
  chat:
    $description: 聊天平台
    contextMessages: 每次回复前，最多给模型看多少条未触发回复的消息。
    maxAttachments: 一次请求最多包含多少张成员发来的图片或文本文件。
    maxDownloadSize: 下载图片或文件的大小上限（MiB）。
    downloadTimeout: 一次下载最多等待多少秒。
    diskQuota: 所有频道的图片和文件可占用的磁盘空间（MiB），超出时先删除最旧的。
    privateHosts: 允许从哪些内网主机下载成员的图片，例如 `192.168.1.5:3000`。
    mentionEveryone: 允许模型 @全体成员。开启后，任何成员都可能诱导它这样做。
    imageSources: 允许模型发送哪些网站或文件夹中的图片，例如 `https://example.com/cards/` 或 `file:///C:/stickers/`。
    typing: 在支持的平台上显示“正在输入”。
    pause: 同一条回复的各段消息之间等待多少秒。
    maxLength:
      $description: 单条消息的字数上限
      onebot: 通过 OneBot 接入的 QQ。
      qq: QQ 官方机器人。
      discord: Discord。
    qq:
      $description: QQ 官方机器人的被动回复额度
      replies: 每条消息最多可回复几次。
      groupMinutes: 群消息在多少分钟内可以回复。
      directMinutes: 私聊消息在多少分钟内可以回复。

commands:
  chat-history:
    description: 查看机器人记得的本会话内容
    compact:
      description: 把本会话的历史记录压缩成摘要
    clear:
      description: 永久删除本会话的历史记录和文件

agentdir-host:
  no-model: 还没有配置模型。请在 Koishi 控制台打开 agentdir-host 插件，在 providers 中添加服务，并填写 chatModel。
  failed: 抱歉，刚才没能回答，请稍后再试。
  history:
    refused: 群聊中只有运营者（权限等级 4）可以这样做。你可以在与我的私聊中使用。
    failed: 操作没有成功，原因已写入机器人的日志。
    empty: 本会话还没有历史记录。
    summary: 较早对话的摘要：{summary}
    latest: 近期 {total} 条消息中的最后 {shown} 条：
    member: '{name}：{text}'
    bot: 我：{text}
    compacted: 本会话的历史记录已压缩成摘要。
    unchanged: 没有需要压缩的新内容。
    busy: 我还在回答，请等我答完再试。
    cleared: 本会话的历史记录和文件已删除。
