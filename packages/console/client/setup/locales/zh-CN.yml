tab: 接入
title: 快速上手
next: 下一步：{step}
kept: 已保存，留空则不变。
steps:
  model: 设置模型
  agent: 创建智能体
  platform: 连接平台
  binding: 绑定群聊
advice:
  model: 智能体靠模型思考，模型由服务商提供。选择服务商，粘贴密钥，再测试一下。
  agent: 智能体是一个有自己本领的角色。可以从示例或角色卡开始，之后都能修改。
  platform: 连接机器人用来发言的账号。
  binding: 选择哪个智能体在哪个群里回复。在其他地方，机器人不会说话。
services:
  deepseek: DeepSeek
  qwen: 通义千问
  kimi: Kimi
  zhipu: 智谱
  siliconflow: 硅基流动
  openai: OpenAI
  anthropic: Anthropic
  gemini: Gemini
  ollama: Ollama
  other: 其他
model:
  current: 机器人正在使用 {model}。
  failing: 模型 {model} 调用失败。
  unusable: 机器人无法使用模型“{model}”，请重新设置。
  no-host: 没有正在运行的宿主，因此无法调用模型。请启用 agentdir-host 或 YesImBot 插件后再回来。
  yesimbot: 这个机器人运行在 YesImBot 上，模型由它管理。请启用它的某个服务商插件并填入密钥，再在 YesImBot 的配置中选择 chatModel。
  read-only: 无法从这里写入 Koishi 的配置。请在 koishi.yml 中参照下面的写法配置宿主，然后重启机器人。
  open-host: 打开宿主配置
  service: 服务商
  address: 地址
  key: API 密钥
  key-optional: 服务器不需要密钥时可以留空。
  get-key: 到 {service} 获取密钥
  name: 模型
  name-hint: 从列表中选择，或直接输入名称
  list: 获取模型列表
  no-list: 这个地址没有列出任何模型。请按服务商网站上的写法输入模型名称。
  save: 测试并保存
  cost: 测试只会问一个简短的问题。模型回答了才会保存。
  saved: '{model} 在 {seconds} 秒内作了回答。已保存，即刻生效。'
  problems:
    key: 服务商拒绝了这个密钥。请检查它是否完整，以及是否属于这家服务商。
    bad-key: 密钥中有换行或不该出现的字符。请重新粘贴，不要带其他内容。
    address: 这个地址上的不是模型服务。请检查地址，多数以 /v1 结尾。
    bad-url: 这不是一个地址。请写成 https://api.example.com/v1 的形式，不要带密钥或密码。
    model: 服务商没有这个模型，或这个密钥无权使用。请检查名称，或从列表中选择。
    balance: 账户余额或额度已用完。请充值，或换一个密钥。
    transient: 连不上服务商，或它正忙。请检查地址和机器人的网络，然后重试。
    timeout: 模型没有及时回答。请重试，或换一个更快的模型。
agent:
  have: 你已有 {name}。
  pending: '{count} 项待批准'
  open: 打开
  have-it: 你已经有它了。想再建一个，请换个名字。
  needs-plugin: 需要配套的插件，该插件默认未启用。
  use: 就用这个
  card: 导入角色卡
  card-hint: 支持 SillyTavern、ChatLuna 和 AstrBot，也可以是智能体的 zip。
platforms:
  connect: 保存并连接
  disconnect: 停用
  online: 已连接
  connecting: 正在连接…
  read-only: 无法从这里写入 Koishi 的配置。请按 docs/zh-CN/qq.md 或 docs/zh-CN/platforms.md 在 koishi.yml 中填写 adapter-{platform}，然后重启机器人。
  onebot:
    name: QQ（NapCat）
    about: 使用普通 QQ 账号，能看到群里的全部消息。账号可能被腾讯限制，建议用小号。其他 OneBot 11 程序也可以。
    first: 安装 NapCat，登录账号，并把它拉进你的群。
    second: 在 NapCat 网页的“网络配置”中新建“WebSocket 服务器”（不是客户端），主机填 127.0.0.1，端口填 {port}。如果任意一方在 Docker 中运行，主机请填 0.0.0.0，下面则填机器人能访问到 NapCat 的地址。
    third: 把下面的 Token 复制到它的 Token 一栏，启用并保存。如果那里已经有 Token，就把它粘贴到下面。
    site: NapCat 文档
    account: 机器人的 QQ 号
    endpoint: NapCat 的地址
    secret: Token
  qq:
    name: QQ 官方机器人
    about: 不需要单独的账号。它只能看到提到它的消息，回复次数也受 QQ 限制。
    first: 在 QQ 开放平台创建机器人，把 AppID 和 AppSecret 复制到这里。
    second: 把本机的公网地址加入机器人的 IP 白名单。
    third: 在沙箱配置中选择你的群，再到 QQ 的群设置里添加这个机器人。
    site: QQ 开放平台
    account: AppID
    secret: AppSecret
    sandbox: 尚未上线（使用 QQ 的沙箱）
  discord:
    name: Discord
    about: 如果需要通过代理访问 Discord，请在 proxy-agent 插件中设置。
    first: 创建一个应用，在 Bot 页面重置 token，并粘贴到这里。
    second: 在同一页面打开 Message Content Intent。
    third: 在 OAuth2 页面生成链接，范围勾选 bot 和 applications.commands，权限勾选 View Channels、Send Messages、Send Messages in Threads、Attach Files 和 Read Message History。打开链接，选择你的服务器。
    site: Discord 开发者后台
    secret: 机器人 token
  causes:
    onebot-address: 已保存的地址无效。请写成 ws://127.0.0.1:3001 的形式。
    onebot-unreachable: 这个地址没有响应。请确认 NapCat 正在运行、WebSocket 服务器已启用，且两边端口一致。
    onebot-token: NapCat 拒绝了这个 Token。两边必须填得一样。
    onebot-signed-out: NapCat 有响应，但还没有登录 QQ 账号。
    onebot-other: 这个地址上的不是 OneBot WebSocket 服务器，也许填成了 NapCat 网页的端口。
    onebot-waiting: 适配器被设为等待 NapCat 来连接，但它还没有连上。保存此表单可改为由机器人连接 NapCat。
    qq-secret: QQ 拒绝了 AppID 或 AppSecret。
    qq-address: 本机的公网地址不在机器人的 IP 白名单中。请到 QQ 开放平台添加。
    discord-secret: Discord 拒绝了这个 token。请使用 Bot 页面的 token，而不是 Client Secret。
    discord-intent: Message Content Intent 没有打开。请到 Discord 开发者后台的 Bot 页面打开。
    refused: 平台拒绝了连接。
    unreachable: 连不上平台。请检查机器人的网络和代理。
    gave-up: 适配器已停止重试。请点击“保存并连接”。
    not-loaded: 适配器没有启动，原因见日志。
binding:
  search: 搜索群聊
  missing: 找不到你的群？先连接平台，把机器人拉进群，再在群里 {'@'} 它一下，群就会出现在这里。
  done: 设置完成。到群里 {'@'} 机器人，它就会回复。
  ledger: 如果没有回复，可以在“记录”中查看原因。
