help:
  program: 一个文件夹就是一个智能体。运行、检查智能体，或与它对话。
  usage: 用法：
  arguments: 参数：
  options: 选项：
  commands: 命令：
  help: 显示帮助
  version: 显示版本号
  agent-dir: 智能体所在的文件夹
  start: 运行完整的机器人及其控制台
  host: 监听的地址（默认取自 koishi.yml，初始为 127.0.0.1）
  port: 监听的端口（默认取自 koishi.yml，初始为 5140）
  use-snapshot: 数据库损坏或丢失时，回退到最新的完好快照
  dir: 存放配置、智能体和数据的文件夹（默认：{dir}）
  check: 加载智能体并报告其中的问题
  json: 以 JSON 输出智能体和问题
  chat: 在终端里与智能体对话，也可从标准输入逐行读取
  schedules: 列出智能体的定时任务何时执行
  from: 开始时间，如 2026-03-01 或 2026-03-01T09:00+08:00；未写时区则按 UTC（默认：现在）
  to: 结束时间，不含该时刻（默认：一周后）
  runs-json: 以 JSON 输出，时间为 UTC
  trust: 批准该智能体申请的全部权限
  import: 把角色卡、ChatLuna 预设或 AstrBot 人格转换为智能体
  import-file: PNG、JSON 或 YAML 文件
  out: 智能体的新文件夹（默认：以角色命名；有 ./agents 时放在其中）
  new: 新建一个可直接运行的小智能体，附带测试
  new-dir: 要新建的文件夹，其名称即智能体的名字
  replay: 用已记录的消息试验智能体的 will 配置，不调用模型
  replay-bot: 机器人的文件夹（默认：智能体的上两级、当前文件夹或 ./bot）
  replay-agent: 使用哪个智能体的记录（默认：文件夹的名称）
  replay-channel: 只看一个频道，如 123456 或 onebot:123456（默认：全部）
  replay-from: 开始时间，如 2026-03-01 或 2026-03-01T09:00+08:00；未写时区则按 UTC
  replay-to: 结束时间，不含该时刻
  replay-all: 列出新旧任一方会回答的全部消息
  replay-json: 以 JSON 输出对比结果
usage:
  unknown-command: 没有“{name}”这个命令。
  unknown-option: 没有“{name}”这个选项。
  missing-argument: 缺少参数 <{name}>。
  missing-value: 选项“{name}”需要一个值。
  excess-arguments: “{name}”的参数太多。路径中有空格时请加上引号。
  bad-port: --port 必须是 1 到 65535 之间的整数，不能是“{value}”。
  empty-value: '{name} 不能为空。'
  suggestion: 你要输入的是 {name} 吗？
  hint: 加上 --help 可查看用法。
check:
  passed: '{name} 检查通过。技能 {skills} 个，模块 {builtins} 个，脚本 {scripts} 个，警告 {warnings} 条。'
  failed: 错误 {errors} 条，警告 {warnings} 条。
  tokens: 每次请求的提示词约 {total} token（{parts}）。
  tokens-outside: 获批的 MCP 服务器和桥接还会另外增加。
  asks: 它申请以下权限：
  asks-nothing: 它没有申请沙箱之外的任何权限。
new:
  failed: 未能新建智能体。{reason}
  done: 已新建 {dir}：
  next: |-
    不用模型也能看它如何工作：agentdir test "{dir}" --show
    修改其中的 instructions.md，然后试聊：agentdir chat "{dir}"
replay:
  no-ledger: 没有找到记录。请用 --bot 指定机器人的文件夹。已查找：{paths}
  cannot-read: 无法读取 {ledger}：{reason}
  damaged: 已跳过 {ledger} 中损坏的行。
  nothing: '{ledger} 中没有智能体“{name}”符合条件的消息。请检查 --agent、--channel、--from 和 --to。'
  heading: '{channel}，实际 → 重放。消息 {heard} 条'
  answered: 回答：{before} → {after}
  cost: 估计费用：{before} → {after}
  tokens: 估计 token：{before} → {after}
  changed: 决定有变化的消息：{count} 条
  more: 以上是最近的 {count} 条。加上 --all 可查看其余的。
test:
  help: 演练智能体 tests/ 里的对话，不需要模型和密钥
  help-show: 打印每段对话及其工具调用
  help-live: 使用环境变量里的模型，而不是预设的步骤
  help-repeat: 每个测试运行这么多次，并显示通过率
  bad-repeat: --repeat 必须是 1 到 9999 的整数，而不是“{value}”。
  no-model: --live 需要模型。请设置 OPENAI_BASE_URL、OPENAI_API_KEY 和 OPENAI_MODEL。{problem}
  none: '{dir} 里没有测试。一个测试就是一个写着对话的 .yml 文件。'
  passed: 通过
  failed: 失败
  difference: "预期：{expected}\n实际：{actual}"
  summary: 通过 {passed}，失败 {failed}。模型的步骤是预设的。
  summary-live: 通过 {passed}，失败 {failed}。使用了真实模型。
  bot: 机器人
  scripted: '[预设]'
  wait: '-- 时钟拨到 {time}'
  schedule: '-- 定时任务 {name} 运行'
  call-ok: '{output}'
  call-failed: 失败：{output}
  call-refused: 被拒绝：{output}
  call-unfinished: 等待成员
model:
  incomplete: 未使用环境变量中的模型，因为没有设置 {missing}。
  bad-url: 未使用环境变量中的模型，因为 OPENAI_BASE_URL 不是 https://api.example.com/v1 这样的地址。
  bad-key: 未使用环境变量中的模型，因为 OPENAI_API_KEY 中有换行或密钥中不会出现的字符。
chat:
  greeting: 正在与 {name} 对话。按 Ctrl-C 退出。
  no-model: 还没有配置模型。请设置 OPENAI_BASE_URL、OPENAI_API_KEY 和 OPENAI_MODEL，然后重新开始对话。
  not-started: 智能体未能启动。请查看上方日志；名称以点开头的文件夹不会被加载。
start:
  cannot-prepare: 无法准备文件夹 {dir}：{reason}
  already-running: '{dir} 中已有机器人在运行：{host} 上的进程 {pid}，启动于 {time}。请先停止它，或用 --dir 换一个文件夹。'
  bad-config: 无法读取 {file}：{reason}
  no-plugins: 其中没有“plugins”部分
  port-in-use: '{host} 的端口 {port} 已被占用。请关闭占用它的程序，或用 --port 换一个端口。'
  cannot-listen: 无法监听 {host} 的端口 {port}（{reason}）。请用 --host 换一个地址，或用 --port 换一个端口。
  exposed: 警告：其他机器可以访问 {host} 的端口 {port}。拿到密码就能控制这台机器，而密码是明文传输的。如果不是在可信的网络中，请在前面加一层 HTTPS。
  needs-auth: '其他机器可以访问 {host}，没有登录保护时它们就能控制这台机器。请在 {file} 的“plugins”下加入“auth: {}”（它需要控制台和数据库），或使用 --host 127.0.0.1。'
  running: |-
    agentdir 已启动：{url}

      对话：打开 {url}/sandbox ，添加用户后输入 roll 2d6
      管理：{url}/agentdir
      智能体：{agents}
      QQ、Discord：在 {url}/agentdir?view=setup 连接
  running-without-console: agentdir 已启动。koishi.yml 没有启用 server，因此没有控制台。
  no-agents: 警告：agentdir 插件未能启动，智能体不会回复。请查看上方日志。
  login: '  登录：用户名 {name}，密码：{password}'
  login-changed: |2-
      登录：用户名 {name}，密码是你自己设置的那个。如果忘记了，
            请删除 {file} 后重新启动。
  login-configured: '  登录：使用 {file} 中 auth 插件设置的账号'
  login-broken: '  登录：auth 插件未能启动，控制台已锁定。请查看上方日志。'
  no-login: |2-
      登录：未启用，浏览器中打开的任何网站都能控制机器人。要启用密码，
            请在 {file} 的“plugins”下加入“auth: {}”
  bad-login-file: 无法读取 {file}（{reason}）。删除它即可生成新密码。
  unknown-format: 无法识别文件格式
  no-model: |2-
      模型：尚未设置，目前只有脚本指令可用。请在 {url}/agentdir?view=setup 设置，
            或在启动前设置 OPENAI_BASE_URL、OPENAI_API_KEY 和 OPENAI_MODEL。
  model: '  模型：{model}'
  how-to-stop: 按 Ctrl-C 停止。
  crashed: 机器人意外退出（{reason}）。
  hung: 机器人失去响应，已被强制结束。
  disk-fault: 无法写入磁盘（{reason}）。在有空间和写入权限之前，机器人不会保存任何内容，也可能无法回复。之后它会自行恢复。
  disk-recovered: 磁盘已恢复写入。
  database-damaged: 数据库 {file} 无法使用：{reason}。
  database-empty: 文件是空的
  database-missing: 文件不见了
  database-anew: 警告：{file} 是空的，也没有快照，机器人将使用新的数据库启动。
  snapshot-offer: |-
    最新的完好快照是 {snapshot}
      要回退到它，请加上 --use-snapshot 重新启动。此后写入数据库的内容会丢失。
      要从头开始，请移走 {file} 和 {folder}。
  no-snapshot: 没有完好的快照。请恢复备份，或移走 {file} 和 {folder} 从头开始。
  snapshot-used: 已回退到快照 {snapshot}
  damaged-kept: 损坏的文件保留为 {file}
  snapshot-failed: 未能生成数据库快照：{reason}
  restarting: 正在重新启动。
  stuck: 机器人在 {seconds} 秒内没有停止，已被强制结束。

schedules:
  none: 这段时间内没有任务。
  backwards: --to 早于 --from。
  too-many: 执行次数超过 {limit}。请用 --from 和 --to 缩短时间范围。
  bad-time: “{value}”不是时间。请写成 2026-03-01 或 2026-03-01T09:00+08:00。
sharing:
  help-install: 安装智能体或技能，不运行其中任何代码
  help-source: 文件夹、zip、git 网址、技能文件，或 import 能读取的文件
  help-root: 机器人存放智能体的文件夹（默认：bot/agents 或 agents）
  help-name: 智能体的名称；安装技能时，指装给哪个智能体
  help-pick: 来源中有多项内容时，选择哪一项
  help-update: 接管已在使用的名称，并保留备份
  help-dry-run: 只显示它申请了什么
  help-export: 把智能体导出为 zip，不含密钥与聊天数据
  help-out: 要写入的 zip（默认以智能体命名）
  no-root: 当前位置没有 bot/agents 或 agents 文件夹。请用 --root 指定机器人存放智能体的文件夹。
  old-bindings: 如果以前在聊天中绑定过“{name}”，该绑定仍然有效，可在相应频道用 agentdir.unbind 解除。
  exists: '{file} 已存在，未作改动。请用 --out 指定其他文件。'
  cannot-write: 无法写入 {file}：{reason}
  exported: 已将 {name} 导出到 {file}，包含以下文件：
  left-out: 已略过：{paths}
  variables: 安装者需要设置环境变量：{variables}
doctor:
  help: 查明机器人为什么不回复
  heading: agentdir {version}，Node {node}，{platform} {arch}。正在检查，每个模型会试调用一次……
  summary: 故障：{faults}，警告：{warnings}。密钥、路径和账号已隐去，可以直接贴到反馈里。
  level-ok: '[正常]'
  level-note: '[提示]'
  level-warning: '[警告]'
  level-fault: '[故障]'
  unfinished: 有一项检查没能完成（{reason}）。请查看机器人的日志，并确认它的文件和数据库可以读取。
  no-bot: 这里没有带 koishi.yml 的机器人文件夹。请用 --dir 指定文件夹，或用“agentdir start”新建一个。
  running: 机器人正在运行。
  stopped: 机器人没有运行。先解决下面的其他故障，再运行“agentdir start”。以下是从这个终端启动时会遇到的情况。
  mute: 机器人在运行，但问不到它：它可能还在启动、已经卡住或无法写入。如果一直这样，请停止后重新启动。
  cannot-start: 无法启动：{reason}
  folder: data/ 文件夹可以写入。
  disk: 无法写入 data/（{code}）。请腾出磁盘空间，或给当前用户写入权限。
  config: 无法读取 koishi.yml。“agentdir start”会说明原因，但其输出可能含有密钥。
  config-line: koishi.yml 第 {line} 行或之前有错误。请检查那里的缩进和引号。
  settings: 所有插件都已安装，配置也都有效。
  bad-setting: 配置项 {field} 有误。启动日志里有原因和改法。
  plugin-off: 插件 {name} 没有启用。请在控制台启用，或把它写到 koishi.yml 的 plugins 下，前面不要带“~”。
  plugin-missing: 插件 {name} 没有安装。请检查 koishi.yml 里的名字，或在机器人文件夹用 npm 安装。
  plugin-setting: 插件 {name} 的配置项 {field} 无效。请在它的表单或 koishi.yml 里改正；在 koishi.yml 里，账号等数字要加引号。
  plugin-broken: 插件 {name} 无法加载。请在控制台填好它的必填项；原因见机器人的日志。
  database: 数据库完好。
  database-new: 还没有数据库，首次启动时会创建。
  database-snapshot: 数据库已损坏（{reason}）。请停止机器人，再运行“agentdir start --use-snapshot”，回到最近的每日快照。
  database-damaged: 数据库已损坏（{reason}）。请用“agentdir restore”恢复备份，或把该文件移走，从空数据库重新开始。
  server: 没有连接 {name} 数据库，因此不知道授权、env() 的值和在聊天中做的绑定。请启动机器人后再检查一次。
  no-database: 数据库没能打开，所以没有智能体在运行。请检查数据库插件的配置，并确认数据库服务已启动。
  no-core: 插件 agentdir 无法启动，因此没有检查模型、智能体和绑定。请改正它的配置；原因见启动日志。
  no-host: 没有宿主在运行，模型无法回答。请启用插件 agentdir-host，并改正它的配置。
  no-model: 没有设置模型，只有脚本指令会回复。请到控制台的“智能体 → 接入”设置模型，或填写插件 agentdir-host 的 providers 和 chatModel。
  environment: '{advice}请在 .env 或启动机器人的环境里改正。'
  model: 模型 {model} 在 {ms} 毫秒内作出了回答。
  model-fails: 无法调用模型 {model}。{advice}
  model-refuses: 模型 {model} 没有回答。{advice}（{detail}）
  model-slow: 模型 {model} 在 {seconds} 秒内没有回答。请检查 baseURL、网络和代理，或让它少思考一些。
  model-lately: 模型 {model} 最近出过问题。{advice}
  no-adapter: 没有启用适配器，只能在控制台的沙盒里聊天。要接入 QQ 或 Discord，请到控制台的“智能体 → 接入”连接平台。
  adapter-untried: '{platform} 适配器已启用，但没有试连。请启动机器人后再检查一次。'
  online: '{platform} 账号 {account} 在线。'
  offline: '{platform} 账号 {account} 不在线。请检查适配器的 token 或 secret、intents、网络和代理。平台的原话见机器人的日志。'
  onebot: '{endpoint} 上的 OneBot 程序已登录 {account}。'
  onebot-address: OneBot 账号 {account} 的 endpoint 不可用。请在 adapter-onebot 里写成 ws://127.0.0.1:3001 这样。
  onebot-unreachable: '{endpoint} 没有响应（{code}）。请启动 NapCat 等 OneBot 程序，为它添加 WebSocket 服务器，并检查 adapter-onebot 的 endpoint。在 Docker 里，127.0.0.1 是容器自己。'
  onebot-token: '{endpoint} 上的 OneBot 程序拒绝了 token。请把它的 WebSocket 服务器的 token 复制到 adapter-onebot。'
  onebot-other: '{endpoint} 上的不是 OneBot WebSocket 服务器。endpoint 要填该服务器的端口，而不是程序网页的端口。'
  onebot-signed-out: '{endpoint} 上的 OneBot 程序没有登录账号。请在那里登录 QQ。'
  onebot-account: '{endpoint} 上的 OneBot 程序登录的是 {actual}，而 selfId 是 {account}。请改正 adapter-onebot 的 selfId。'
  onebot-waiting: 没有 OneBot 程序以 {account} 连接进来。请确认它在运行、selfId 是它的账号，并且它填的是机器人的地址、端口和路径。
  onebot-gave-up: OneBot 程序现在有响应，但账号 {account} 没有连上。请在控制台重载 adapter-onebot，或重启机器人。
  no-agent: 没有智能体。请在配置项 root 指定的文件夹里用“agentdir new”新建一个。
  agent: 智能体 {agent} 可以加载。
  agent-flawed: 智能体 {agent} 可以加载，但 {places} 有问题。对它的文件夹运行“agentdir check”可以看到改法。
  agent-stale: 由于 {places} 的问题，智能体 {agent} 仍在用修改前的版本。对它的文件夹运行“agentdir check”可以看到改法。
  agent-broken: 由于 {places} 的问题，智能体 {agent} 无法加载。对它的文件夹运行“agentdir check”可以看到改法。
  approval: 智能体 {agent} 在等你批准“{request}”。请到控制台里它的“授权”页批准。
  request-bridge: 调用桥接 {name}
  request-command: 执行指令 {name}
  request-http: 向某个主机发送请求
  request-web: 打开公网链接
  request-mcp: 使用 MCP 服务器 {name}
  request-program: 以 MCP 服务器 {name} 的身份在本机运行任意代码
  variables: 智能体 {agent} 用 env() 读取 {names}，但还没有值。请在控制台的“智能体”页面填写，或写进 .env 后重启。
  servers: 智能体 {agent} 无法使用 MCP 服务器 {names}。原因见控制台的“智能体”页面。
  no-image-model: 智能体 {agent} 无法画图。请在 agentdir-host 中设置 imageModel，其服务类型须为 openai、openai-compatible 或 google。
  bound: '{platform} 上绑定了：{agents}。'
  unbound: '{platform} 上没有绑定智能体，机器人在那里不会说话。请到控制台的“智能体 → 频道”给你的群选一个智能体，或在配置项 bindings 里添加一条写明 channelId 的规则。'
  bound-to-nothing: 有绑定指向智能体 {agent}，但没有这个文件夹。请改正 bindings 里的名字，或重新绑定该频道。
  bound-elsewhere: 有绑定用于平台 {platform}，但它的适配器没有启用。请启用它，或改正规则：通过 NapCat 接入的 QQ 是 onebot，官方 QQ 是 qq。
  vacant: 没有智能体的频道：{count} 个（{names}）。如果要让机器人在那里说话，请到控制台的“智能体”页面绑定。
  held: 已停用或静音的频道：{count} 个（{names}）。请到控制台的“智能体”页面恢复。
  nothing-heard: 还没有智能体收到过消息的记录。请在已绑定的地方 @ 机器人，再检查一次。
  last-replied: 最近一条消息在 {minutes} 分钟前，来自 {channel}：{agent} 已回复。
  last-unanswered: 最近一条消息在 {minutes} 分钟前，来自 {channel}：{agent} 没有回复。{explanation}在那里发送 agentdir.why 可以了解详情。
backup:
  help: 把机器人的文件夹备份成一个 zip，机器人运行时也可以
  help-out: 要写入的 zip，或存放它的文件夹（默认：当前目录下的 agentdir-backup-<时间>.zip）
  no-bot: '{dir} 不是机器人的文件夹：里面没有 koishi.yml。请用 --dir 指定。'
  progress: 正在备份：{percent}%
  busy: 数据库连续一分钟都在写入。请等机器人空闲一些再试，或先停止它。
  stopped: 操作已被你中止。
  failed: 没有生成备份。{reason}
  done: |-
    已将 {dir} 备份到 {file}（{megabytes} MB）。
    这个文件含有你的密钥、控制台密码和成员的消息，请勿发给别人。
  gaps: 以下内容需要另行处理：
  gap-server: '{name} 数据库在服务器上，请用它自己的工具备份和恢复。'
  gap-outside: '{name} 不在机器人的文件夹内，请自行复制。'
  gap-absolute: '{name} 已备份，但 koishi.yml 里写的是它的完整路径。恢复到别处后请修改。'
  gap-link: '{name} 是链接，请自行复制它指向的内容。'
  gap-package: 插件 {name} 装在 node_modules 里，恢复后请重新安装。
  gap-unusual: '{name} 不是普通文件，或者它的名称无法存入压缩包。'
  gap-damaged: '{name} 已包含在内，但它已经损坏。请保留更早的备份；“agentdir doctor”会说明怎么处理。'
  gap-config: '{name} 已备份，但无法读取。data/koishi.db 以外的数据库可能缺失或损坏。'
rename:
  help: 给智能体改名，保留它的一切
  help-agent: 智能体现在的名称
  help-name: 新名称
  done: '{from} 已改名为 {to}，绑定、批准和数据都已保留。它在聊天中回应的称呼写在它自己的文件里，没有改变。'

restore:
  help: 从备份恢复机器人的文件夹
  help-file: “agentdir backup”生成的 zip
  help-replace: 允许恢复到非空的文件夹；原有内容会移到一旁保留
  checking: 正在检查备份：{percent}%
  unpacking: 正在解压：{percent}%
  failed: 没有恢复任何内容。{reason}
  running: 有机器人正在 {dir} 中运行。请先停止它，或用 --dir 指定别的文件夹。
  occupied: '{dir} 不是空的。请用 --dir 指定新文件夹，或加上 --replace 把原有内容移到一旁。'
  not-a-backup: '{file} 不是“agentdir backup”生成的。单个智能体的 zip 请用“agentdir install”。'
  newer: '{file} 由更新版本的 agentdir 生成。请先升级 agentdir。'
  damaged: '{file} 已损坏，或者不是 zip（{reason}）。请重新复制，或换一个备份。'
  incomplete: '{file} 里有 {found} 个文件和文件夹，但生成时有 {listed} 个。请使用未经改动的备份。'
  foreign-entry: '{file} 里有“{name}”，备份中不会出现这样的内容。请不要信任这个文件。'
  done: 已将 {time} 的备份恢复到 {dir}。
  aside: 原有内容现在位于 {aside}，不再需要时可以删除。
  misnamed: '{name} 没有恢复，因为本系统不能使用这个名称。请从 zip 中取出并改名。'
  next: 如果这个机器人还在别处运行，请先在那边停止。然后运行：agentdir start --dir "{dir}"
import:
  cannot-read: 无法读取 {file}：{reason}
  cannot-write: 无法写入 {dir}：{reason}
  exists: '{dir} 已存在，未作改动。请用 --out 指定新文件夹，如 --out "{free}"。'
  done: 已将 {file} 导入到 {dir}。
  dropped: 未导入或有变化的内容：
  next: |-
    下一步：读一遍其中的 instructions.md，然后试聊：agentdir chat "{dir}"
    要在机器人中使用，请把该文件夹放进机器人的智能体目录，并将“{name}”绑定到频道。
