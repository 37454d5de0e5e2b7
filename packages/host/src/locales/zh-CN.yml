_config:
  providers:
    $description: 提供模型的服务。
    id: 自定的简称，例如 `main`。
    type: 该服务使用的协议。
    baseURL: API 地址，例如 `http://localhost:11434/v1`。只有 `openai-compatible` 必须填写。
    apiKey: API 密钥。本地服务可以不填。
    apiKeys: 更多密钥。各会话轮流分配，被拒绝或余额不足的密钥会暂停使用。
    vision: 该服务的模型能否识图。不设置时以 `imageInput` 为准，但 `deepseek` 类型只有 Flash 模型视为能。
    concurrency: 同时进行的调用数上限，超出的调用排队等待。
    proxy: 是否使用 Koishi 的代理。`auto` 表示除本机和局域网外都使用。
    headers: 每次请求附加的 HTTP 请求头。
    body: 每次请求附加的 JSON 字段。值为 `null` 表示去掉该字段。
  chatModel: 默认模型，格式为 `服务简称:模型名`，例如 `main:deepseek-flash`。只有一个服务时，可以只写模型名。
  fallbackModel: 其他模型调用失败时改用的模型。
  fallbackModels: 更多备用模型，按顺序尝试。
  visionModel: 为不能识图的模型描述图片的模型。
  transcriptionModel: 把语音消息转成文字的模型，例如 `main:whisper-1`。所在服务须提供 OpenAI 格式的 `/audio/transcriptions` 接口。
  embeddingModel: 嵌入模型，让智能体能按语义搜索文档，例如 `main:text-embedding-v4`。文档内容会发送给该模型的服务。
  imageModel: 为带有 `draw {}` 的智能体画图的模型，例如 `main:cogview-3-flash`。请在 `models` 中填写它的价格。
  aliases: 模型的别名，例如用 `fast` 代表 `main:deepseek-flash`。
  models:
    $description: 单个模型的设置。
    model: 模型，格式为 `服务简称:模型名`。
    vision: 该模型能否识图。
    tools: 该模型能否调用工具。不能时只会聊天。
    contextSize: 该模型的上下文长度（token），包含回答。使用 Ollama 时会自动查询。
    thinking: 回答前是否思考，或思考的强度。不设置时由服务决定。
    temperature: 该模型的温度。
    maxOutputTokens: 该模型单次回答的 token 数上限。
    outputLimitField: 该上限在 `openai-compatible` 服务中的字段名。不设置时自动判断。
    headers: 附加的 HTTP 请求头，优先于服务的设置。
    body: 附加的 JSON 字段，优先于服务的设置。
    price:
      $description: 该模型每百万 token 的价格，见服务商的价格表。
      currency: 货币代码，三个大写字母，如 `CNY`、`USD`。
      input: 输入价格。
      cached: 命中缓存的输入价格。不设置时按输入价格计算。
      cacheWrite: 写入缓存的输入价格。不设置时按输入价格计算。
      output: 输出价格，包含思考过程。
      picture: 画图模型每张图片的价格。填写后可以不填 token 价格。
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
    show:
      description: 查看机器人记得的本会话内容
    compact:
      description: 把本会话的历史记录压缩成摘要
    clear:
      description: 永久删除本会话的历史记录和文件

agentdir-host:
  no-model: 还没有配置模型。请到控制台的“智能体 → 接入”设置模型，或填写 agentdir-host 插件的 providers 和 chatModel。
  bad-setting: agentdir-host 插件的 {field} 设置有误，暂时无法使用模型。修改方法见机器人的日志。
  flagged: 这条消息没有通过模型服务的内容审核，我无法回答。请换个说法。
  failed: 抱歉，刚才没能回答，请稍后再试。
  history:
    refused: 群聊中只有机器人管理者可以这样做；装有 agentdir 插件时，群管理员也可以。你可以在与我的私聊中使用。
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
  problems:
    no-providers: 还没有提供模型的服务。请在 providers 中添加一个。
    no-provider: '{field} 的“{name}”中，服务“{id}”不存在。现有的服务：{known}。'
    bad-name: '无法确定 {field} 的“{name}”是哪个模型。请写成“服务简称:模型名”，或把它加入 aliases。现有的服务：{known}。'
    bad-url: 服务“{id}”的 baseURL 没有填写，或不是有效的地址。请写成 https://api.example.com/v1 的形式，不要包含密钥或密码。
    bad-key: 服务“{id}”的 {field} 中有换行或密钥中不会出现的字符。请重新粘贴密钥，不要带其他内容。
    bad-headers: 服务“{id}”的 headers 中有 HTTP 不允许的名称或值。请只使用英文字母、数字和符号。
    bad-value: 设置项 {field} 的值无效。
    retired: DeepSeek 已停用模型名 {model}。请改为 deepseek-flash。
    cut: 发出约 {sent} 个 token，服务只读取了 {read} 个，其余被丢弃，此后会少发一些。请在服务端加大上下文长度（Ollama 为 OLLAMA_CONTEXT_LENGTH），并在 models 中把该模型的 contextSize 设为相同的值。
    small-context: Ollama 只给了该模型 {size} 个 token，因此它能读到的聊天记录较少。如需更多，请用更大的 OLLAMA_CONTEXT_LENGTH 启动 Ollama，再重载宿主。
    balance: 余额或额度已用尽。请充值，或在 apiKey 中换一个密钥。
    key: 服务拒绝了密钥。请检查 apiKey，并确认密钥属于该服务。
    model: 该服务没有这个模型，或这个密钥无权使用。请检查模型名。
    address: baseURL 指向的不是模型的 API。请检查 baseURL，它通常以 /v1 结尾。
    overflow: 请求超出了模型的长度限制。请检查该模型的 contextSize、调低 maxContextTokens，或缩短智能体的指令。
    image: 模型拒绝了图片。如果它不能识图，请关闭它的 vision。
    no-tools: 该模型不能调用工具。请在 models 中关闭它的 tools，或换一个模型。
    moderated: 聊天中的部分内容未通过服务的内容审核。设置没有问题。
    censored: 回答被服务的内容审核拦截。设置没有问题。
    instructions: 服务的内容审核拒绝了智能体的指令或某个工具的描述。日志中引用了需要改写的那一行。
    markup: 模型写出的是协议标记，而不是回答。如果经常发生，请换一个模型。
    transient: 服务无法连接、繁忙或正在限流。如果持续出现，请检查 baseURL、网络和代理。
    timeout: 模型没有按时回答。请调高 modelTimeout，或降低思考强度。
    rejected: 服务拒绝了请求，或没有给出可用的回答。如果持续出现，请检查该模型的 thinking、temperature、maxOutputTokens 和 body。
    other: 调用失败。服务返回的原因见日志。
