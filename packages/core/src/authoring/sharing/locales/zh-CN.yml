sharing:
  cannot-read: 无法读取 {source}：{reason}
  cannot-write: 无法安装到 {path}：{reason}
  bad-zip: 无法读取压缩包（{reason}）。它可能不完整，或设有密码。
  damaged: 压缩包中的“{path}”已损坏或设有密码。请重新获取，或自行解压。
  outside: 条目“{path}”会写到文件夹之外，已拒绝此压缩包。
  link: “{path}”是链接或特殊文件，请换成普通的文件或文件夹。
  bad-path: 有的系统不能使用“{path}”这个名称，请改名。
  twice: “{path}”出现了两次（可能只是大小写不同），请给其中一个改名。
  too-large: 内容过大。解压前后均不得超过 {mebibytes} MiB，文件不得超过 {files} 个。
  no-git: 从网址安装需要 git，但本机没有。请安装 git，或下载 zip 后再安装。
  git-slow: git 未能在 {seconds} 秒内完成。请下载 zip 后再安装。
  git-failed: git 无法获取仓库：{reason}
  nothing: 没有找到智能体（含 instructions.md 的文件夹）或技能（含 SKILL.md 的文件夹）。
  several: 其中有多项内容，请用 --pick 选择一项：
  no-such-item: 其中没有“{pick}”，请用 --pick 选择一项：
  item-agent: '- {folder}（智能体）'
  item-skill: '- {folder}（技能）'
  invalid: 存在以下问题，未写入任何内容：
  bad-name: “{name}”不能用作智能体的名称。请用 --name 指定，最多 40 个文字、数字或不连续的连字符。
  which-agent: 这是一个技能，请用 --name 指定装给哪个智能体。{root} 中有：{agents}
  broken-agent: '{path} 无法作为智能体加载，可用 agentdir check 查看原因。'
  exists: '{path} 已存在，未作改动。加上 --update 可替换它并保留备份。'
  other-case: “{name}”与“{other}”只有大小写不同，Windows 和 macOS 会把它们当成同一个。请换一个名字。
  name-bound: 已有绑定指向“{name}”，安装后它会立即开始回复。请用 --name 换个名称，或加上 --update 表示接受。
  name-trusted: “{name}”在 trusted 名单中，它的全部申请都会获批。请用 --name 换个名称，或加上 --update 表示接受。
  secrets: 以下各行疑似含有密钥或密码，因此没有导出：{places}。请删除，或在 agent.acl 中改写为 env("NAME") 并设置该环境变量。
  left-out: 已略过：{paths}
  asks: '{name} 申请：'
  asks-nothing: '{name} 没有申请沙箱之外的任何能力。'
  dry-run: '{name} 可以安装到 {path}。本次没有安装。'
  installed: 已将 {name} 安装到 {path}。
  backup: 旧版本保存在 {backup}。
  unapproved: 以上申请均未获批，此名称以前的批准不再适用。如要允许，请由管理者发送“agentdir.approve {name}”。
  trusted: 警告：“{name}”在 trusted 名单中，以上申请会立即全部获批。
  bound: 已有绑定指向“{name}”，它会立即在这些频道中回复。
  unbound: 安装不会绑定任何频道。如要使用，请由管理者在频道中发送“agentdir.bind {name}”。
  skill-live: '{agent} 从下一条消息起即可使用此技能，其绑定与批准保持不变。'
  not-git: 这不是 git 地址。地址应以 https://、ssh:// 或 git:// 开头，或形如 git@host:path。
  staged-gone: 上传或下载的内容已过期，请重新选择文件或地址。
  staged-bad-name: “{name}”不能用作智能体的名字。请使用不超过 40 个文字、数字或下划线，词与词之间可用连字符。
  staged-which-agent: 这是一个技能，请选择装给哪个智能体。
  staged-exists: '{path} 已存在，未作改动。请换个名字，或同意替换。'
  staged-name-bound: 已有绑定指向“{name}”，安装后它会立即开始回复。请换个名字，或表示同意。
  staged-name-trusted: “{name}”在 trusted 名单中，它的全部申请都会获批。请换个名字，或表示同意。
